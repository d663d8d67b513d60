import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'

import { ProblemError } from '@sextant/engine'
import { MAX_PROGRAM_LENGTH } from '@sextant/resources'

import { StartError } from '../options.ts'

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder, not a file',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text; save it as UTF-8',
}

/** No character takes more than three bytes for each unit of a string's length. */
const MAX_BYTES = 3 * MAX_PROGRAM_LENGTH + 3

export const labelOf = (file: string): string => (file === '-' ? '<stdin>' : file)

function refuse(file: string, error: unknown): never {
  const { code = '' } = error as NodeJS.ErrnoException
  throw new StartError(`${labelOf(file)}: ${FILE_PROBLEMS[code] ?? `it cannot be used (${code})`}.`)
}

/** Windows PowerShell's `>` writes UTF-16. */
const ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }

async function readUpToLimit(file: string): Promise<string | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
    size += (chunk as Buffer).length
    if (size > MAX_BYTES) return undefined
    chunks.push(chunk as Buffer)
  }
  const bytes = Buffer.concat(chunks)
  return new TextDecoder(ENCODINGS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes)
}

export async function readProgramFile(file: string): Promise<string> {
  const source = await readUpToLimit(file).catch((error: unknown) => refuse(file, error))
  if (source !== undefined && source.length <= MAX_PROGRAM_LENGTH) return source
  const most = MAX_PROGRAM_LENGTH.toLocaleString('en')
  throw new ProblemError('tooLarge', `${labelOf(file)}: a program may be at most ${most} characters long.`)
}

/** A `secret` is for its owner alone, even in a file that others could read before. */
export async function writeOutput(file: string, text: string, { secret = false } = {}): Promise<void> {
  try {
    const handle = await open(file, 'w', secret ? 0o600 : undefined)
    try {
      if (secret && (await handle.stat()).isFile()) await handle.chmod(0o600)
      await handle.writeFile(text)
    } finally {
      await handle.close()
    }
  } catch (error) {
    refuse(file, error)
  }
}
