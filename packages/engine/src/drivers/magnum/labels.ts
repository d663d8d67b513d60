/** The labels of clusters and node groups, which Magnum mixes with their parent's and then fixes. */
import {
  AUTOSCALER_LABELS,
  combineLabels,
  explainLabels,
  type Inputs,
  isEmpty,
  isObject,
} from '@sextant/resources'

import type { Tracked } from '../../store.ts'

type Labels = Record<string, string>

interface Labelled {
  labels?: Labels
  mergeLabels?: boolean
}

/** The parent and upgrades have a hand in the labels too, so once some are tracked only those count. */
export function narrowLabels<L extends { inputs: Labelled; outputs: { allLabels: Labels } }>(
  live: L,
  tracked?: Tracked,
  wanted?: Inputs,
): L {
  if (!isObject(tracked?.resolved.labels)) return live
  const claims = [tracked.resolved.labels, wanted?.labels].filter(isObject)
  const own = Object.entries(live.outputs.allLabels).filter(([key]) =>
    claims.some((claim) => Object.hasOwn(claim, key)),
  )
  return { ...live, inputs: { ...live.inputs, labels: Object.fromEntries(own) } }
}

/** An empty map is left out, since a node group would take it for "inherit nothing". */
export function labelsOnWire({ labels, mergeLabels }: Labelled) {
  return isEmpty(labels) ? {} : { labels, merge_labels: mergeLabels || undefined }
}

export function warnOfDisplaced(parent: Labels = {}, whose: string, own: Labelled): string[] {
  const dropped = explainLabels(parent, combineLabels(parent, own.labels, own.mergeLabels))
    .filter(({ source }) => source === 'dropped')
    .map(({ key }) => key)
  return dropped.length > 0
    ? [`Your labels displace the ${whose}’s, so it will lack ${dropped.join(', ')}.`]
    : []
}

export function explainFixedLabels(what: string, present: Labelled, wanted: Labelled): string[] {
  const limits = AUTOSCALER_LABELS.filter((key) => present.labels?.[key] !== wanted.labels?.[key])
  return [
    `Magnum fixes labels when it makes a ${what}, so changing them means making a new one.`,
    ...(limits.length > 0
      ? [
          `To change ${limits.join(' or ')} without replacing anything, edit the minimum and maximum of the node group instead.`,
        ]
      : []),
  ]
}
