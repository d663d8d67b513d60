/** The labels of clusters and node groups, which Magnum mixes with their parent's and then fixes. */
import { AUTOSCALER_LABELS, combineLabels, deepEqual, explainLabels, isEmpty } from '@sextant/resources'

import type { Tracked } from '../../store.ts'

export type Labels = Record<string, string>

interface Labelled {
  labels?: Labels
  mergeLabels?: boolean
}

export interface Family {
  parentLabels: Labels
}

interface Subject {
  inputs: Labelled
  outputs: { allLabels: Labels }
  facts?: Family
}

const keep = (labels: Labels, test: (key: string, value: string) => boolean): Labels =>
  Object.fromEntries(Object.entries(labels).filter(([key, value]) => test(key, value)))

/** The shortest inputs that give these labels, so that a copy under another parent follows that parent. */
function leastInputs(parent: Labels, all: Labels): Labelled {
  if (Object.keys(parent).some((key) => !Object.hasOwn(all, key))) return { labels: all, mergeLabels: false }
  const labels = keep(all, (key, value) => parent[key] !== value)
  return isEmpty(labels) ? {} : { labels, mergeLabels: true }
}

/**
 * Magnum tells only the result, which many inputs give. Wanted ones that do are in place. Otherwise the tracked
 * ones stand, even where an upgrade has since laid its own over them: nothing else can change a label.
 */
export function narrowLabels<L extends Subject>(live: L, tracked?: Tracked, wanted: Labelled = {}): L {
  const [parent = {}, all] = [live.facts?.parentLabels, live.outputs.allLabels]
  const { labels, mergeLabels }: Labelled = tracked?.resolved ?? {}
  const present = tracked?.madeHere || labels ? { labels, mergeLabels } : leastInputs(parent, all)
  const asked = {
    labels: 'labels' in wanted ? (wanted.labels ?? undefined) : present.labels,
    mergeLabels:
      'mergeLabels' in wanted ? (wanted.mergeLabels ?? undefined) : (mergeLabels ?? present.mergeLabels),
  }
  const result = (inputs: Labelled) => combineLabels(parent, inputs.labels, inputs.mergeLabels)
  const isInPlace = [all, result(present)].some((each) => deepEqual(each, result(asked)))
  return { ...live, inputs: { ...live.inputs, labels: undefined, ...(isInPlace ? asked : present) } }
}

/** An empty map is left out, since a node group would take it for "inherit nothing". */
export function labelsOnWire({ labels, mergeLabels }: Labelled) {
  return isEmpty(labels) ? {} : { labels, merge_labels: mergeLabels || undefined }
}

/** `parent` is left out while it is yet to be made. */
export function warnOfDisplaced(parent: Labels | undefined, whose: string, own: Labelled): string[] {
  if (isEmpty(own.labels) || own.mergeLabels) return []
  if (!parent) return [`Your labels displace all of the ${whose}’s.`]
  const dropped = explainLabels(parent, own.labels ?? {}).filter(({ source }) => source === 'dropped')
  const keys = dropped.map(({ key }) => key).join(', ')
  return keys ? [`Your labels displace the ${whose}’s, so it will lack ${keys}.`] : []
}

/** What a replacement does about labels. Those that are not being changed are copied as they are by now. */
export function succeedLabels(what: string, live: Subject, present: Labelled, wanted: Labelled) {
  const labels = Object.entries(wanted.labels ?? {}).map(([key, value]) => [
    key,
    present.labels?.[key] === value ? (live.outputs.allLabels[key] ?? value) : value,
  ])
  const isChanged = !deepEqual(present.labels, wanted.labels) || present.mergeLabels !== wanted.mergeLabels
  const limits = AUTOSCALER_LABELS.filter((key) => present.labels?.[key] !== wanted.labels?.[key]).join(
    ' or ',
  )
  const warnings = [
    isChanged && `Magnum fixes labels when it makes a ${what}, so changing them means making a new one.`,
    limits &&
      `To change ${limits} without replacing anything, edit the minimum and maximum of the node group instead.`,
  ]
  return {
    labels: Object.fromEntries(labels) as Labels,
    warnings: warnings.filter((each) => typeof each === 'string' && each !== '') as string[],
  }
}
