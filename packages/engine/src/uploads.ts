/** Data that arrives with a request and passes through one step of an operation, without ever being stored. */
import { randomUUID } from 'node:crypto'

import { type Data, OpenStackError } from '@sextant/openstack'
import type { ProblemCode } from '@sextant/resources'

import { invalid, ProblemError, toProblem } from './problem.ts'
import { Cancelled } from './runner/interruptions.ts'

const waiting = new Map<string, Data>()

const emptyFile = () => invalid({ path: '', message: 'The file is empty.' })

/** While `run` lasts, a step of this process can trade the ticket for the data. */
export async function holdUpload<T>(data: Data, run: (ticket: string) => Promise<T>): Promise<T> {
  if (data.size === 0) throw emptyFile()
  const ticket = randomUUID()
  waiting.set(ticket, data)
  try {
    return await run(ticket)
  } finally {
    waiting.delete(ticket)
  }
}

/** Every failure is final, since the data cannot be read a second time. */
export async function sendUpload<T>(ticket: string, send: (data: Data) => Promise<T>): Promise<T> {
  const data = waiting.get(ticket)
  waiting.delete(ticket)
  if (!data)
    throw new ProblemError(
      'cancelled',
      'Sextant was interrupted before the whole file had arrived. Upload it again.',
    )

  let ownFault: Error | undefined
  async function* watched(source: Data['chunks']) {
    let isEmpty = true
    try {
      for await (const chunk of source) {
        isEmpty = false
        yield chunk
      }
    } catch {
      throw (ownFault = new Cancelled())
    }
    if (isEmpty) throw (ownFault = emptyFile())
  }
  try {
    return await send({ ...data, chunks: watched(data.chunks) })
  } catch (error) {
    if (ownFault || !(error instanceof OpenStackError)) throw ownFault ?? error
    const { code, detail, requestId } = toProblem(error)
    throw new ProblemError(code as ProblemCode, detail, { requestId })
  }
}
