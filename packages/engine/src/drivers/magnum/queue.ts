/** Magnum queues what it accepts and may still drop it, so a step is done only when the wanted value shows. */
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, type StepRun, type StepType } from '../../step.ts'

export const pollMs = 10_000

export type Watched = Pick<Live, 'name' | 'status' | 'statusReason'> & {
  outputs: { updatedAt: string | null }
}

export const isWorking = ({ status }: Watched): boolean => status?.endsWith('_IN_PROGRESS') === true
const hasFailed = ({ status }: Watched): boolean => status?.endsWith('_FAILED') === true

function failureOf(subject: Watched, verb: string): ProblemError {
  const reason = subject.statusReason ?? 'Magnum gives no reason.'
  return new ProblemError('cloudError', `${subject.name} could not be ${verb}: ${reason}`)
}

function dropped(what: string): ProblemError {
  return new ProblemError(
    'cloudError',
    `Magnum accepted the ${what} but did not carry it out. Its conductor’s log has the reason.`,
  )
}

interface Request<Args> extends Pick<StepType<Args>, 'call'> {
  /** As in "Magnum accepted the …". */
  noun: string
  /**
   * Whether the wanted value shows, and whose statuses tell of the work. The value must be read first:
   * Magnum stores it before the work is done, so only a later status can vouch for it.
   */
  read(run: StepRun<Args>): Promise<{ inPlace: boolean; watched: Watched[] }>
  /** For a call that returns only once the work has begun: what it means if the value is then missing. */
  unmet?: string
}

export function defineRequest<Args>(type: string, request: Request<Args>) {
  const stampOf = (watched: Watched[]) =>
    watched.map(({ status, outputs }) => `${status}@${outputs.updatedAt}`)
  return defineStep<Args, string[]>(type, {
    ready: async (run) => !(await request.read(run)).watched.some(isWorking),
    mark: async (run) => stampOf((await request.read(run)).watched),
    call: request.call,
    async look(run) {
      const { inPlace, watched } = await request.read(run)
      return inPlace || watched.some(isWorking) ? 'arrived' : 'absent'
    },
    async done(run) {
      const { inPlace, watched } = await request.read(run)
      if (watched.some(isWorking)) return false
      const stamps = stampOf(watched)
      // A failure from before the call is not this request's, and one group's keeps its cluster failed.
      const isNew = (index: number) =>
        index === 0 ? stamps[0] !== run.mark[0] : !run.mark[index]?.includes('_FAILED@')
      const failed = watched.find((each, index) => hasFailed(each) && isNew(index))
      if (failed) throw failureOf(failed, 'updated')
      if (inPlace) return true
      if (!request.unmet && !run.overdue) return false
      // The work may have ended between the reads of the value and of the statuses.
      if ((await request.read(run)).inPlace) return false
      throw request.unmet ? new ProblemError('cloudError', request.unmet) : dropped(request.noun)
    },
    pollMs,
  })
}

/** `done` for a creation. What is new answers 404 until the queue has got to it. */
export function isCreated(run: StepRun<unknown>, subject: Watched | undefined): boolean {
  if (!subject && run.overdue) throw dropped('creation')
  if (subject && hasFailed(subject)) throw failureOf(subject, 'created')
  return subject !== undefined && !isWorking(subject)
}

/** The checks of a deletion. `find` gives `going` for what can no longer be read but has not gone. */
export function deletionChecks<Args>(
  find: (run: StepRun<Args>) => Promise<Watched | 'going' | undefined>,
): Omit<StepType<Args, string | null>, 'call'> {
  const read = async (run: StepRun<Args>) => {
    const subject = await find(run)
    return typeof subject === 'object' && subject.status?.match(/^DELETE_(IN_PROGRESS|COMPLETE)$/)
      ? 'going'
      : subject
  }
  return {
    async mark(run) {
      const subject = await read(run)
      return typeof subject === 'object' ? subject.outputs.updatedAt : null
    },
    look: async (run) => (typeof (await read(run)) === 'object' ? 'absent' : 'arrived'),
    async done(run) {
      const subject = await read(run)
      if (typeof subject !== 'object') return !subject
      if (subject.status === 'DELETE_FAILED' && subject.outputs.updatedAt !== run.mark)
        throw failureOf(subject, 'deleted')
      if (run.overdue) throw dropped('deletion')
      return false
    },
    pollMs,
  }
}
