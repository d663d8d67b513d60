import { formatAmount, MAX_PROGRAM_LENGTH } from '@sextant/resources'

import { readText } from '../util/files.ts'

const LIMIT = `A program may be at most ${MAX_PROGRAM_LENGTH.toLocaleString('en')} characters long.`

/** No encoding takes more bytes for one of a string's characters, so a larger file need not be read. */
const MOST_BYTES = 4

export async function readProgram([file, ...others]: File[]): Promise<string> {
  if (!file || others.length > 0) throw new Error('A program is one file. Give one at a time.')
  const tooLarge = new Error(`${file.name} is too large: ${formatAmount(file.size, 'bytes')}. ${LIMIT}`)
  if (file.size > MAX_PROGRAM_LENGTH * MOST_BYTES) throw tooLarge
  const text = await readText(file).catch((error: unknown) => {
    throw error instanceof DOMException
      ? new Error(`${file.name} cannot be read. If it is a folder, choose the Pulumi.yaml in it.`)
      : error
  })
  if (text.length > MAX_PROGRAM_LENGTH) throw tooLarge
  if (!text.trim()) throw new Error(`${file.name} is empty.`)
  // The editor takes a lone carriage return for a line end too, and must hold the text that is sent.
  return text.replaceAll('\r', '\n')
}
