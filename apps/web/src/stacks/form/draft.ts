/** A stack's template, files and environments while they are being edited. */
import { type Inputs, isSecret, type ParameterForm } from '@sextant/resources'
import { mapOf, relativePath, resolvePath, sortHeap, type Source } from '@sextant/resources/heat'

/** The two texts that go without a name. */
export const TEMPLATE = '(template)'
export const ENVIRONMENT = '(environment)'

export interface DraftFile {
  path: string
  /** Left out for one that is `unreadable` or `keptAs`. */
  text?: string
  unreadable?: string
  /** The name under which the server holds this secret text. */
  keptAs?: string
  is?: 'template' | 'environment'
  /** The stack has it in this input, perhaps for a text that the page cannot see. */
  storedIn?: keyof Source
}

export interface Draft {
  mode: 'text' | 'url'
  url: string
  /** What Heat found at an address. */
  fetched?: { url: string; form: ParameterForm }
  refetch?: boolean
  files: DraftFile[]
  root: string
  /** Those in use. Later ones win. */
  environments: string[]
  /** The files came with their folders, so each must be where it is said to be. */
  dropped?: boolean
}

export const labelOf = (path: string): string =>
  path === TEMPLATE ? 'Template' : path === ENVIRONMENT ? 'Pasted environment' : path

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const fileAt = ({ files }: Draft, path: string) => files.find((file) => file.path === path)

export const heapOf = (files: DraftFile[]) =>
  new Map(files.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text] as const])))

function sorted(files: DraftFile[]) {
  const { roots, environments } = sortHeap(heapOf(files))
  const natureOf = (path: string) =>
    roots.includes(path) ? 'template' : environments.includes(path) ? 'environment' : undefined
  return {
    roots,
    environments,
    files: files.map((file): DraftFile => ({ ...file, is: natureOf(file.path) })),
  }
}

/** From a stack's inputs, or from none. */
export function draftOf({ templateOpts, environmentOpts }: Inputs = {}): Draft {
  const { Bin, URL } = (templateOpts ?? {}) as NonNullable<Source['templateOpts']>
  const { Bin: pasted, Paths = [] } = (environmentOpts ?? {}) as { Bin?: unknown; Paths?: string[] }
  const entry = (name: string, text: unknown): DraftFile => ({
    path: resolvePath('', name),
    ...(isSecret(text) ? { keptAs: name } : { text: String(text) }),
  })
  const stored = (storedIn: keyof Source, input: unknown) =>
    Object.entries(mapOf(mapOf(input).Files)).map(([name, text]) => ({ ...entry(name, text), storedIn }))
  const all = [
    ...stored('templateOpts', templateOpts),
    ...stored('environmentOpts', environmentOpts),
    ...(pasted ? [entry(ENVIRONMENT, pasted)] : []),
  ]
  const environments = [...Paths.map((path) => resolvePath('', path)), ...(pasted ? [ENVIRONMENT] : [])]
  const files = sorted([...new Map(all.map((file) => [file.path, file])).values()]).files.map(
    (file): DraftFile =>
      environments.includes(file.path) ? { ...file, is: 'environment', storedIn: undefined } : file,
  )
  return {
    mode: URL && !Bin ? 'url' : 'text',
    url: URL ?? '',
    files: [{ path: TEMPLATE, text: Bin ?? '', is: 'template' }, ...files],
    root: TEMPLATE,
    environments,
  }
}

/** Adds the file, or takes the place of the one at its path. */
export function withFile(draft: Draft, file: DraftFile): Draft {
  const old = fileAt(draft, file.path)
  const next = { ...file, is: file.is ?? old?.is, storedIn: old?.storedIn }
  return {
    ...draft,
    files: old ? draft.files.map((each) => (each === old ? next : each)) : [...draft.files, next],
  }
}

export function withoutFile(draft: Draft, path: string): Draft {
  return { ...ticked(draft, path, false), files: draft.files.filter((file) => file.path !== path) }
}

const pastedLast = (paths: string[]) =>
  paths.toSorted((a, b) => Number(a === ENVIRONMENT) - Number(b === ENVIRONMENT))

export function ticked(draft: Draft, path: string, used: boolean): Draft {
  const others = draft.environments.filter((each) => each !== path)
  return { ...draft, environments: used ? pastedLast([...others, path]) : others }
}

export function movedUp(draft: Draft, path: string): Draft {
  const index = Math.max(draft.environments.indexOf(path) - 1, 0)
  const others = draft.environments.filter((each) => each !== path)
  return { ...draft, environments: pastedLast(others.toSpliced(index, 0, path)) }
}

/** What was dropped or chosen. */
export interface Arrival {
  /** By their paths inside `folder`. */
  files: DraftFile[]
  /** The name of the one folder that held them all. */
  folder?: string
}

/** What cannot be dropped again outlasts a new folder: pasted text, secrets, and what those may name. */
function replaced(draft: Draft, { files, roots, environments }: ReturnType<typeof sorted>): Draft {
  const root = roots[0] ?? TEMPLATE
  const moved = (path: string) =>
    path === ENVIRONMENT ? path : resolvePath(root, relativePath(draft.root, path))
  const hasSecret = draft.files.some((file) => file.keptAs)
  const lasting = draft.files
    .filter(
      (file) =>
        file.keptAs ?? (file.path === ENVIRONMENT || (hasSecret && file.storedIn === 'environmentOpts')),
    )
    .map((file) => ({ ...file, path: moved(file.path) }))
  const next = files.reduce(withFile, { ...draft, mode: 'text', root, files: lasting, dropped: true })
  const still = draft.environments.map(moved).filter((path) => fileAt(next, path))
  return withSoleEnvironment({ ...next, environments: still }, environments)
}

/** With several, such as one for each stage, no guess is safe. */
function withSoleEnvironment(draft: Draft, [sole, ...others]: string[]): Draft {
  const isOpen = draft.environments.every((path) => path === ENVIRONMENT)
  return sole && others.length === 0 && isOpen ? ticked(draft, sole, true) : draft
}

/**
 * A folder with a template replaces the files, unless it is a part that is `missing`. Loose files join
 * them, each under the name that is wanted or known, and a template that nothing wants becomes the root.
 */
export function withArrival(draft: Draft, { files, folder }: Arrival, missing: string[]): Draft {
  const beside = (path: string) => resolvePath(draft.root, folder ? `${folder}/${path}` : path)
  const hasFolders = folder !== undefined || files.some(({ path }) => path.includes('/'))
  const isPart = folder !== undefined && files.some(({ path }) => missing.includes(beside(path)))
  const whole = hasFolders && !isPart ? sorted(files) : undefined
  if (whole?.roots.length) return replaced(draft, whole)

  const known = draft.files.map(({ path }) => path)
  const placeOf = (path: string) => {
    const namesakes = [missing, known].map((paths) =>
      [...new Set(paths)].filter((each) => baseName(each) === path),
    )
    return (hasFolders ? undefined : namesakes.find((paths) => paths.length === 1)?.[0]) ?? beside(path)
  }
  const added = sorted(files.map((file) => ({ ...file, path: placeOf(file.path) })))
  const isNew = (path: string) => !known.includes(path) && !missing.includes(path)
  const next = withSoleEnvironment(added.files.reduce(withFile, draft), added.environments.filter(isNew))
  // A lone file for an empty form is meant as its template, and the editor can then say what it lacks.
  const [lone] =
    added.files.length === 1 && draft.mode === 'text' && !fileAt(draft, draft.root)?.text ? added.files : []
  const root = isPart
    ? undefined
    : (added.roots.slice(0, 1).find(isNew) ?? (lone?.is ? undefined : lone?.path))
  return root ? { ...withoutFile(next, TEMPLATE), mode: 'text', root, dropped: true } : next
}

/** A name that Heat takes, from the folder or the root template. */
export function suggestName({ folder }: Arrival, { root }: Draft): string {
  const stem = folder ?? (root === TEMPLATE ? '' : baseName(root).replace(/\.\w+$/, ''))
  return stem.replaceAll(/[^\w.-]+/g, '-').replaceAll(/^[^a-z]+|-+$/gi, '')
}
