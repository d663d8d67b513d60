import { describeStatus, type StackResource } from '@sextant/resources'

export interface Branch {
  key: string
  name: string
  resource: StackResource
  children: Branch[]
  /** All that is nested in it, at any depth. */
  size: number
  holdsFailure: boolean
}

/** A name may hold any character, a slash too. */
export const keyOf = (path: string[]): string => JSON.stringify(path)

/** Each resource comes before those that are nested in it. */
export function treeOf(resources: StackResource[]): Branch[] {
  const roots: Branch[] = []
  const branches = new Map<string, Branch>()
  for (const resource of resources) {
    const { path, status } = resource
    const branch = {
      key: keyOf(path),
      name: path.at(-1) ?? '',
      resource,
      children: [],
      size: 0,
      holdsFailure: false,
    }
    // While Heat replaces a resource, it may list the old one and the new one.
    if (branches.has(branch.key)) continue
    const above = path.flatMap((_, depth) => branches.get(keyOf(path.slice(0, depth))) ?? [])
    for (const holder of above) {
      holder.size += 1
      holder.holdsFailure ||= describeStatus(status).tone === 'bad'
    }
    ;(above.at(-1)?.children ?? roots).push(branch)
    branches.set(branch.key, branch)
  }
  return roots
}

export type IsOpen = (branch: Branch) => boolean

export function visible(branches: Branch[], isOpen: IsOpen): Branch[] {
  return branches.flatMap((branch) => [branch, ...(isOpen(branch) ? visible(branch.children, isOpen) : [])])
}
