export interface Bounds {
  min: number
  /** Left out for no limit. */
  max?: number
}

const admits = ({ min, max = Infinity }: Bounds, count: number) => min <= count && count <= max

/** The bounds to hold while the count moves: Magnum wants the count within them after every call. */
export function boundsMeanwhile(old: Bounds, next: Bounds, from: number, to: number): Bounds {
  if (admits(next, from)) return next
  if (admits(old, to)) return old
  return { min: Math.min(old.min, next.min), max: old.max && next.max && Math.max(old.max, next.max) }
}
