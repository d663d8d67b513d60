import { capitalize, type Tone } from '@sextant/resources'
import type { LinkOptions } from '@tanstack/react-router'

import { problemOf } from '../../api/client.ts'

export interface Culprit {
  key: string
  name: string
  reason: string
  link: LinkOptions
  /** The resource, if it is one. */
  of?: { kind: string; id: string }
}

/** One question that the dashboard asks. It is `clear` only once all that it covers has been seen. */
export interface Check {
  /** What it looks at, in words. */
  key: string
  state: 'checking' | 'unchecked' | 'clear' | 'found'
  tone: Tone
  headline: string
  /** Where to see all of it. */
  link: LinkOptions
  /** What was checked, or why not. */
  note?: string
  culprits?: Culprit[]
  /** How many there are, named or not. */
  total?: number
}

type Base = Pick<Check, 'key' | 'link'>

export const checking = (base: Base, note?: string): Check => ({
  ...base,
  state: 'checking',
  tone: 'busy',
  headline: `Checking ${base.key}`,
  note,
})

export const unchecked = (base: Base, note: string): Check => ({
  ...base,
  state: 'unchecked',
  tone: 'warning',
  headline: `${capitalize(base.key)} not checked`,
  note,
})

export const clear = (base: Base, headline: string, note?: string): Check => ({
  ...base,
  state: 'clear',
  tone: 'good',
  headline,
  note,
})

export const unanswered = (base: Base, error: unknown, waiting?: string) =>
  error ? unchecked(base, problemOf(error).detail) : checking(base, waiting)
