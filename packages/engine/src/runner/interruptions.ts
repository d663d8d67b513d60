/** The ways in which a run stops short without having failed. */
import type { Operation } from '@sextant/resources'

export class Paused extends Error {
  readonly pause: NonNullable<Operation['pause']>
  readonly asking?: string

  constructor(pause: NonNullable<Operation['pause']>, asking?: string) {
    super(pause.message)
    this.pause = pause
    this.asking = asking
  }
}

export class Cancelled extends Error {}

/** The process is stopping, has lost its lease or cannot store progress. Whoever claims next goes on. */
export class Abandoned extends Error {}

export function signInPause(author: string): Paused {
  return new Paused({
    reason: 'signIn',
    message: `The sign-in that this ran under has ended. It goes on when ${author} signs in again.`,
    choices: [{ choice: 'continue', label: 'Go on under my present sign-in' }],
  })
}
