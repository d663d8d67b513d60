import { findKind, type StackResource } from '@sextant/resources'

import type { Draft } from '../../driver.ts'

/** More than these would bury the rest of a plan. */
const MOST = 12

export interface Doom {
  resource: Pick<StackResource, 'path' | 'type' | 'link'>
  /** As in "is deleted". */
  fate: string
}

export function lossOf(doomed: Doom[]): Omit<Draft, 'steps'> {
  // What holds data comes first, since only the first few are named.
  const rank = ({ resource }: Doom) => ['volume', 'instance'].indexOf(resource.link?.kind ?? '')
  const lines = doomed
    .toSorted((a, b) => Number(rank(a) < 0) - Number(rank(b) < 0))
    .map(({ resource: { path, type }, fate }) => `${path.join(' / ')} (${type}) ${fate}.`)
  const more = lines.length - MOST
  return {
    losses: more > 1 ? [...lines.slice(0, MOST), `${more} more resources.`] : lines,
    touches: doomed.flatMap(({ resource: { link } }) =>
      link && findKind(link.kind)?.managed ? [{ ...link, harms: true }] : [],
    ),
  }
}
