/** Runs one operation to its end, or watches through the store while the server runs it. */
import { setTimeout as delay } from 'node:timers/promises'

import { isForeseen, toProblem } from '@sextant/engine'
import { isFinished, type Operation, type Problem, type Step } from '@sextant/resources'

import type { Session } from './session.ts'
import { ask, canAsk, type Line, tell, warn } from './terminal.ts'

const POLL_MS = 200
/** A terminal sends its signal to npm and to us, and npm passes it on, so one Ctrl-C may come twice. */
const ECHO_MS = 1000
/** A token that is refused this soon was not refused for its age. */
const FRESH_MS = 30_000
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

export const sentenceOf = ({ detail, requestId }: Problem): string =>
  requestId ? `${detail} (${requestId})` : detail

function stepLine({ status, label, error }: Step, place: string): Line | undefined {
  if (status === 'running') return { text: `${place} started  ${label}`, tone: 'dim' }
  if (status === 'succeeded') return `${place} done     ${label}`
  if (!error) return undefined
  return {
    text: `${place} ${status.padEnd(8)} ${label}: ${sentenceOf(error)}`,
    tone: status === 'failed' ? 'red' : 'yellow',
  }
}

function tellSteps({ steps }: Operation, told: Map<string, Step['status']>): void {
  for (const [index, step] of steps.entries()) {
    const line = stepLine(step, `[${index + 1}/${steps.length}]`)
    if (line && told.get(step.id) !== step.status) tell(line)
    told.set(step.id, step.status)
  }
}

function tellEnd({ id, status, steps, pause, error }: Operation): void {
  if (status === 'succeeded') return tell({ text: 'Done.', tone: 'green' })
  if (pause) {
    return tell(
      { text: `Paused: ${pause.message}`, tone: 'yellow' },
      'Answer in the console, or run one of these with the same cloud and store:',
      ...pause.choices.map(({ choice, label }) => `    sextant resume ${id} --choice ${choice}  # ${label}`),
      `    sextant cancel ${id}`,
    )
  }
  const left =
    error?.remaining ?? steps.filter((step) => step.status !== 'succeeded').map((step) => step.label)
  tell({ text: error ? `Failed: ${sentenceOf(error)}` : 'Cancelled.', tone: 'red' })
  if (left.length > 0)
    tell('What was made is kept and tracked. Left to do:', ...left.map((label) => `    ${label}`))
}

async function askChoice({ message, choices }: NonNullable<Operation['pause']>): Promise<string | undefined> {
  if (!canAsk()) return undefined
  tell({ text: message, tone: 'yellow' }, ...choices.map(({ label }, index) => `    ${index + 1}. ${label}`))
  for (;;) {
    const answer = (await ask('Enter a number, or nothing to leave it paused: ')).trim()
    const choice = choices[Number(answer) - 1]?.choice
    if (choice || !answer) return choice
  }
}

/** Someone else may have answered it, or it may have ended, in the meantime. */
function unlessOvertaken(error: unknown): void {
  if (!isForeseen(error) || error.code !== 'conflict') throw error
}

/** `begin` is called with the signals already caught, so that none can leave an operation behind unseen. */
export async function follow(
  session: Session,
  begin: () => Promise<Operation>,
  { cancel = false } = {},
): Promise<Operation> {
  const { engine, ctx } = session
  let [wantsStop, interruptedAt, renewedAt] = [cancel, 0, 0]
  let id: string | undefined
  async function stop(): Promise<void> {
    wantsStop = true
    if (!id) return
    await engine.operations
      .cancel(ctx, id)
      .catch(unlessOvertaken)
      .catch((error: unknown) => {
        wantsStop = false
        warn(`It cannot be cancelled: ${toProblem(error).detail}`)
      })
  }
  const onSignal = () => {
    if (!interruptedAt) {
      interruptedAt = Date.now()
      void stop().then(() => tell('Stopping after the calls under way. Press Ctrl-C again to leave at once.'))
    }
    if (Date.now() - interruptedAt < ECHO_MS) return
    if (id) tell(`The operation is not over. To free its resources: sextant cancel ${id}`)
    process.exit(1)
  }

  async function answer(pause: NonNullable<Operation['pause']>): Promise<string | undefined> {
    if (pause.reason !== 'signIn') return askChoice(pause)
    if (Date.now() - renewedAt < FRESH_MS) return undefined
    renewedAt = Date.now()
    try {
      await session.renew()
      return pause.choices[0]?.choice
    } catch (error) {
      if (!isForeseen(error)) throw error
      warn(error.message)
      return undefined
    }
  }

  for (const signal of SIGNALS) process.on(signal, onSignal)
  try {
    let operation = await begin()
    id = operation.id
    if (wantsStop) await stop()
    engine.start(id)
    if (operation.steps.length > 0) tell({ text: `Operation ${id}`, tone: 'dim' })
    for (const told = new Map<string, Step['status']>(); ; operation = await engine.operations.get(ctx, id)) {
      tellSteps(operation, told)
      if (isFinished(operation.status)) break
      if (operation.pause && !wantsStop) {
        const choice = await answer(operation.pause)
        if (!choice) break
        await engine.operations.resume(ctx, id, choice).catch(unlessOvertaken)
      }
      await delay(POLL_MS)
    }
    tellEnd(operation)
    return operation
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal)
  }
}
