import type { Hit, Kind, Row } from '@sextant/resources'

import type { Command } from '../ui/Menu.tsx'

export interface Subject {
  kind: Kind
  row: Row
}

export interface Entry extends Command {
  key: string
  group: string
  /** It leads further into the palette, which stays open. */
  stays?: boolean
  /** It was found for earlier text, and holds the place of what is coming. */
  stale?: boolean
  /** What sort of thing it is. */
  note?: string
  hit?: Hit
  showActions?: () => void
}

export function toEntries(group: string, commands: (Command & Partial<Entry>)[]): Entry[] {
  return commands.map((command) => ({ key: `${group}/${command.label}`, group, ...command }))
}

export const wordsOf = (text: string) => text.toLowerCase().match(/\S+/g) ?? []

/** What people call things here when they come from the OpenStack CLI or another console. */
const OTHER_WORDS = new Map([
  ['instance', 'server vm'],
  ['instances', 'servers vms'],
  ['launch', 'new create'],
  ['create', 'new add'],
  ['reboot', 'restart'],
  ['dashboard', 'overview quota usage'],
  ['activity', 'history'],
])

/** Whether each typed word starts a word of the label, or another word for one. */
export function fits(typed: string) {
  const words = wordsOf(typed)
  return ({ label }: Pick<Command, 'label'>) => {
    const known = wordsOf(label).flatMap((word) => [word, ...wordsOf(OTHER_WORDS.get(word) ?? '')])
    return words.every((word) => known.some((each) => each.startsWith(word)))
  }
}

/** A late answer may add entries below the highlighted one, but must not move it. */
export function holdPlaces<T extends { key: string }>(held: T[], entries: T[]): T[] {
  const top = held.map((old) => entries.find(({ key }) => key === old.key) ?? old)
  return [...top, ...entries.filter((entry) => !top.includes(entry))]
}
