import type { Change } from '@sextant/resources'

export type Recording = 'adopt' | 'accept' | 'forget'

/** What a change does to Sextant's records, if that is all it does. Deleting what is gone only forgets it. */
export function recordingOf({ action, effect, fields }: Change): Recording | undefined {
  if (effect !== 'none') return undefined
  if (action === 'adopt') return fields.length > 0 ? 'accept' : 'adopt'
  return action === 'forget' || action === 'delete' ? 'forget' : undefined
}
