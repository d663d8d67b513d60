import { type Drift, findKind, type ScopeInfo, type Tone } from '@sextant/resources'

import { whyReadOnly } from '../hooks/use-scope.ts'

export type DriftItem = Drift['items'][number]
export type Remedy = 'restore' | 'accept'

export const STATES: Record<DriftItem['state'], { label: string; tone: Tone }> = {
  missing: { label: 'Missing', tone: 'bad' },
  changed: { label: 'Changed', tone: 'warning' },
  unknown: { label: 'Unknown', tone: 'idle' },
}

const ORDER = Object.keys(STATES)

export function gravestFirst(items: DriftItem[]): DriftItem[] {
  return items.toSorted(
    (a, b) =>
      ORDER.indexOf(a.state) - ORDER.indexOf(b.state) ||
      a.name.localeCompare(b.name, 'en', { numeric: true }),
  )
}

/** Such as “1 missing, 2 changed”. */
export function tally(items: DriftItem[]): string {
  return ORDER.flatMap((state) => {
    const amount = items.filter((item) => item.state === state).length
    return amount > 0 ? `${amount.toLocaleString('en')} ${state}` : []
  }).join(', ')
}

export function whyNoRemedy(info: ScopeInfo, remedy: Remedy, item: DriftItem): string | undefined {
  const kind = findKind(item.kind)
  const readOnly = kind && whyReadOnly(info, kind)
  if (readOnly) return readOnly
  if (item.state === 'unknown') return 'It could not be read.'
  if (!item.protected) return undefined
  if (remedy === 'accept')
    return item.state === 'missing' ? 'It is protected, so it cannot be forgotten.' : undefined
  return item.fields.some(({ effect }) => effect === 'rebuild' || effect === 'replace')
    ? 'It is protected, and restoring would rebuild or replace it.'
    : undefined
}
