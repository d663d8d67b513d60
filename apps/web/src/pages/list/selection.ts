import type { Row } from '@sextant/resources'

/** The ids of a selection travel in the page's address, which proxies cut off at some 8 kB. */
export const MAX_SELECTED = 100

export interface Selection {
  rows: Row[]
  onTick: (rows: Row[], on: boolean) => void
}

export function withTicks(selected: Row[], rows: Row[], on: boolean): Row[] {
  const others = selected.filter(({ id }) => !rows.some((row) => row.id === id))
  if (!on) return others
  return [...new Map([...selected, ...rows].map((row) => [row.id, row])).values()].slice(0, MAX_SELECTED)
}
