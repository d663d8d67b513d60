import { groupBy } from '../util/group-by.ts'

declare module '@tanstack/react-router' {
  interface HistoryState {
    /** For the review that this address opens: what was selected too, and why it is not in the plan. */
    leftOut?: string[]
  }
}

/** One warning for each reason that keeps something out of a plan. */
export function leftOut(items: { name: string; why?: string }[]): string[] {
  return groupBy(items, ({ why }) => why).flatMap(([why, [first, ...more]]) =>
    why && first
      ? `${first.name} is left out${more.length > 0 ? `, with ${more.length} more like it` : ''}. ${why}`
      : [],
  )
}
