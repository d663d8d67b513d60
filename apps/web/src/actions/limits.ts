/** What one resource rules out, although its kind allows it. */
import type { Field, Inputs, Kind, Row } from '@sextant/resources'

import { labelOf } from '../util/words.ts'

const BOUNDS = new Set(['minNodeCount', 'maxNodeCount'])

const isDefaultGroup = (kind: Kind, values: Inputs) => kind.name === 'nodeGroup' && values.isDefault === true

/** A shared network, a public image or a public template shows in every project, and only its own can change it. */
export function whyForeign(
  kind: Kind,
  { foreign, projectId }: Inputs,
  ownProjectId: string,
): string | undefined {
  const isOthers = kind.copyable && typeof projectId === 'string' && projectId !== ownProjectId
  return foreign || isOthers ? 'It belongs to another project' : undefined
}

/** What to call the maker of a resource. A stack that another made is nested in it. */
export function ownerOf(kind: Kind, owner: NonNullable<Row['managedBy']>): string {
  return owner.kind === kind.name ? `its parent ${kind.label}` : `the ${labelOf(owner.kind)} ${owner.name}`
}

/** Magnum's stacks and nested ones change only through their owners. What else a stack made just carries a warning. */
export function whyOwned(kind: Kind, { managedBy }: Pick<Row, 'managedBy'>): string | undefined {
  return managedBy && kind.name === 'stack' ? `It belongs to ${ownerOf(kind, managedBy)}` : undefined
}

export function whyFrozen(kind: Kind, { status }: Pick<Row, 'status'>): string | undefined {
  return kind.name === 'stack' && status?.startsWith('SUSPEND_') ? 'Resume it first' : undefined
}

export function whyPermanent(kind: Kind, values: Inputs): string | undefined {
  return isDefaultGroup(kind, values) ? 'It goes only with its cluster' : undefined
}

/** When only some inputs can be edited: those, and why the others cannot. */
export function fixedInputs(kind: Kind, values: Inputs): { open: Field[]; reason: string } | undefined {
  if (!isDefaultGroup(kind, values)) return undefined
  return {
    open: kind.inputFields.filter(({ name }) => BOUNDS.has(name)),
    reason:
      'This group was made with its cluster, which owns all of it but the bounds. To change its size, use Scale.',
  }
}
