/** The names of a stack's files: paths from the root template's folder, which may start with `../`, or URLs. */

export const isUrl = (name: string): boolean => /^[a-z][a-z\d+.-]*:\//i.test(name)

const isAbsolute = (name: string) => isUrl(name) || name.startsWith('/')

/** What `reference` means when it stands in the file `from`. */
export function resolvePath(from: string, reference: string): string {
  if (isAbsolute(reference)) return reference
  if (isUrl(from)) return URL.canParse(reference, from) ? new URL(reference, from).href : reference
  const parts: string[] = []
  for (const part of [...from.split('/').slice(0, -1), ...reference.split('/')]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '.' && part !== '') parts.push(part)
  }
  return (from.startsWith('/') ? '/' : '') + parts.join('/')
}

/** How the file `from` refers to `to`. Where no path leads there, `to` itself. */
export function relativePath(from: string, to: string): string {
  if (isAbsolute(from) || isAbsolute(to)) return to
  const [folders, target] = [from.split('/').slice(0, -1), to.split('/')]
  while (folders.length > 0 && target.length > 1 && folders[0] === target[0]) {
    folders.shift()
    target.shift()
  }
  return folders.includes('..') ? to : [...folders.map(() => '..'), ...target].join('/')
}
