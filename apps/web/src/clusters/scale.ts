import { type ChangeRequest, checkPatch, type ClusterOverview, type Inputs, kinds } from '@sextant/resources'

import type { Reading } from '../forms/parts.ts'
import { count } from '../util/words.ts'

export type Group = ClusterOverview['groups'][number]

export function boundsOf({ minNodeCount: min, maxNodeCount: max }: Group): string {
  if (max !== null) return `Bounds: ${min} to ${max}`
  return min > 0 ? `At least ${min}` : 'No bounds'
}

/** A default group's size belongs to its cluster. */
function ownerOf(clusterId: string, group: Group) {
  if (!group.isDefault) return { kind: kinds.nodeGroup, id: group.id, input: 'nodeCount' }
  return { kind: kinds.cluster, id: clusterId, input: group.role === 'master' ? 'masterCount' : 'nodeCount' }
}

/** The count that was typed, if it is one. */
export function countOf(typed: unknown): number | undefined {
  const size = checkPatch(kinds.nodeGroup, { nodeCount: typed }).inputs?.nodeCount
  return typeof size === 'number' ? size : undefined
}

/** Reads the form's `count` and `remove`, the ids of the instances that were ticked. */
export function readScale(clusterId: string, group: Group, values: Inputs): Reading {
  const { kind, id, input } = ownerOf(clusterId, group)
  const { inputs, errors } = checkPatch(kind, { [input]: values.count })
  const size = countOf(values.count) ?? group.nodeCount
  const bounds = { minNodeCount: group.minNodeCount, maxNodeCount: group.maxNodeCount ?? undefined }
  const wrong = errors ?? [
    ...kinds.nodeGroup.rules({ ...bounds, nodeCount: size }, 'update'),
    ...(group.isDefault ? kind.rules(inputs, 'update') : []),
  ]

  const leaving = group.nodeCount - size
  const ticked: unknown[] = Array.isArray(values.remove) ? values.remove : []
  const nodesToRemove = group.nodes.flatMap(({ instanceId }) =>
    leaving > 0 && instanceId && ticked.includes(instanceId) ? instanceId : [],
  )
  const tooMany = `Only ${count(leaving, 'node')} will go. Choose fewer, or lower the count.`
  const change: ChangeRequest = {
    action: 'update',
    kind: kind.name,
    id,
    inputs,
    ...(nodesToRemove.length > 0 && { options: { nodesToRemove } }),
  }
  return {
    parts: [{ change, controlAt: (path) => (path.includes('nodesToRemove') ? 'remove' : 'count') }],
    errors: [
      ...wrong.map(({ message }) => ({ path: 'count', message })),
      ...(nodesToRemove.length > Math.max(leaving, 0) ? [{ path: 'remove', message: tooMany }] : []),
    ],
  }
}
