import { useState } from 'react'

import { type Entry, holdPlaces } from './entry.ts'

interface Mark {
  typed: string
  /** The entries down to the highlighted one. */
  held: Entry[]
  /** The user moved there with the keys, so more typing does not take it away while it still matches. */
  chosen?: string
}

/** Follows an entry and not a position, since answers come while the user is choosing. */
export function useHighlight(typed: string, offered: Entry[]) {
  const [mark, setMark] = useState<Mark>({ typed, held: [] })
  const held = mark.typed === typed ? mark.held : []
  const entries = holdPlaces(held, offered)
  const index =
    held.length > 0
      ? held.length - 1
      : Math.max(
          entries.findIndex(({ key }) => key === mark.chosen),
          0,
        )
  const active = entries[index]

  function moveTo(next: number, byKey: boolean) {
    const upTo = entries.slice(0, next + 1)
    const chosen = byKey ? entries[next]?.key : undefined
    setMark({ typed, held: upTo.some(({ stale }) => stale) ? [] : upTo, chosen })
  }
  if (held.length === 0 && active && !entries.slice(0, index + 1).some(({ stale }) => stale))
    moveTo(index, active.key === mark.chosen)
  else if (mark.typed !== typed) setMark({ ...mark, typed, held: [] })

  return { entries, active, index, moveTo }
}
