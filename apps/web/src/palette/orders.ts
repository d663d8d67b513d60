/** Reads "reboot web-1" as an action and what to look for. */
import { allKinds, type Kind, kinds } from '@sextant/resources'

import { actionsOf } from '../actions/offers.ts'
import { wordsOf } from './entry.ts'

function verbsOf(kind: Kind): string[] {
  return [
    ...actionsOf(kind).map(({ label }) => label.toLowerCase()),
    ...(kind.managed ? ['edit', 'delete', 'protect', 'adopt', 'forget', 'export'] : []),
    ...(kind.downloads ? ['download'] : []),
    ...(kind === kinds.cluster ? ['scale', 'upgrade'] : []),
  ]
}

const VERBS = allKinds.flatMap(verbsOf).toSorted((a, b) => b.length - a.length)

export const canTake = (kind: Kind, verb: string) => verbsOf(kind).includes(verb)

export function orderIn(typed: string): { verb: string; rest: string } | undefined {
  const text = wordsOf(typed)
    .join(' ')
    .replace(/^restart /, 'reboot ')
  const verb = VERBS.find((each) => text.startsWith(`${each} `))
  return verb ? { verb, rest: text.slice(verb.length + 1) } : undefined
}
