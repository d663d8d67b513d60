/** Results go to standard output. Progress, warnings, questions and errors go to standard error. */
import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { styleText } from 'node:util'

import { ProblemError } from '@sextant/engine'

export type Tone = 'bold' | 'dim' | 'red' | 'green' | 'yellow'
export type Line = string | { text: string; tone: Tone }

/** What could move the cursor, forge a line or turn text around is written as its JSON escape. */
export function neutralise(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'
  const texts = lines.map((line) => {
    if (typeof line === 'string') return neutralise(line)
    const text = neutralise(line.text)
    return coloured ? styleText(line.tone, text, { validateStream: false }) : text
  })
  stream.write(texts.map((text) => `${text}\n`).join(''))
}

export const print = (lines: Line[]): void => write(process.stdout, lines)
export const tell = (...lines: Line[]): void => write(process.stderr, lines)
export const warn = (text: string): void => tell({ text: `Warning: ${text}`, tone: 'yellow' })
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).split('\n'))

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** A reader that has gone away, as `head` does, must not stop an operation halfway. */
export function guardOutput(): void {
  process.stderr.on('error', () => undefined)
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') return
    tell(`sextant: The output cannot be written (${code}).`)
    process.once('exit', () => (process.exitCode = 1))
  })
}

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY

/** Gives an empty answer for Ctrl-C and Ctrl-D. */
export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const prompt = neutralise(question)
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const reader = createInterface({ input: process.stdin, output, terminal: true })
  if (hidden) process.stderr.write(prompt)
  const closed = new Promise<undefined>((resolve) => reader.once('close', () => resolve(undefined)))
  const answer = await Promise.race([reader.question(prompt).catch(() => undefined), closed])
  reader.close()
  if (hidden || answer === undefined) tell('')
  return answer ?? ''
}

/** Throws unless someone at a terminal agrees. */
export async function confirm(danger: string): Promise<void> {
  if (!canAsk())
    throw new ProblemError('confirmationRequired', `${danger} Nothing was changed. Add --yes to go ahead.`)
  if (!/^y(es)?$/i.test((await ask(`${danger} Go ahead? [y/N] `)).trim()))
    throw new ProblemError('cancelled', 'Nothing was changed.')
}
