import { isFinished, type Operation, type Row, type Tone } from '@sextant/resources'

/** One row of a selection. It has an operation, or the reason why it has none, or is still waiting. */
export interface Entry {
  row: Row
  operationId?: string
  /** It was over at once, with no operation to follow. */
  done?: true
  skipped?: string
  failed?: string
}

export interface Job {
  label: string
  entries: Entry[]
}

export const TONE_OF = {
  Waiting: 'idle',
  Running: 'busy',
  Paused: 'warning',
  Done: 'good',
  Failed: 'bad',
  Skipped: 'idle',
} satisfies Record<string, Tone>

export interface Outcome {
  state: keyof typeof TONE_OF
  why?: string
}

/** Read from the row's own steps, since one operation may serve many rows. */
export function outcomeOf({ row, done, skipped, failed }: Entry, operation?: Operation): Outcome {
  if (skipped) return { state: 'Skipped', why: skipped }
  if (failed) return { state: 'Failed', why: failed }
  if (!operation) return { state: done ? 'Done' : 'Waiting' }
  const change = operation.changes.find(({ id }) => id === row.id)
  const steps = operation.steps.filter(({ key }) => key === change?.key)
  const failure = steps.find(({ status }) => status === 'failed')
  if (failure) return { state: 'Failed', why: failure.error?.detail }
  if (steps.every(({ status }) => status === 'succeeded')) return { state: 'Done' }
  if (operation.pause) return { state: 'Paused', why: operation.pause.message }
  if (isFinished(operation.status))
    return { state: 'Skipped', why: `The operation ${operation.error ? 'failed' : 'was cancelled'} first.` }
  return { state: steps.some(({ status }) => status !== 'pending') ? 'Running' : 'Waiting' }
}
