const toSecond = (ms: number) => new Date(ms).toISOString().slice(0, 19)

/** `2026-01-31T09:30:00Z` */
export const zulu = (ms: number): string => `${toSecond(ms)}Z`

/** `2026-01-31T09:30:00.000000`: UTC, though it does not say so. */
export const zoneless = (ms: number | null): string | null => (ms === null ? null : `${toSecond(ms)}.000000`)

/** `2026-01-31T09:30:00+00:00` */
export const withOffset = (ms: number | null): string | null => (ms === null ? null : `${toSecond(ms)}+00:00`)

/** Reads ISO 8601, as UTC unless it names a zone. NaN for anything else. */
export function parseTime(text: string): number {
  if (!/^\d{4}-\d\d-\d\d/.test(text)) return Number.NaN
  return Date.parse(/[T ][\d:.]+$/.test(text) ? `${text}Z` : text)
}
