import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import { setTimeout as delay } from 'node:timers/promises'

const ALGORITHM = 'aes-256-gcm'
const PREFIX = 'v1.'
const IV_BYTES = 12
const TAG_BYTES = 16
const EMPTY_KEY_TRIES = 100

/** Encrypts JSON for the database. Anything that can hold a token or a secret input goes through it. */
export class Cipher {
  readonly #key: Buffer

  constructor(secret: string) {
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'sextant store', 32))
  }

  seal(value: unknown): string {
    const iv = randomBytes(IV_BYTES)
    const cipher = createCipheriv(ALGORITHM, this.#key, iv)
    const body = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()])
    return PREFIX + Buffer.concat([iv, cipher.getAuthTag(), body]).toString('base64')
  }

  open<T>(sealed: string): T {
    const bytes = Buffer.from(sealed.slice(PREFIX.length), 'base64')
    const decipher = createDecipheriv(ALGORITHM, this.#key, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    })
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES))
    return JSON.parse(
      Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]).toString(),
    ) as T
  }
}

/** Reads the key file, making it on the first start. */
export async function readKeyFile(file: string): Promise<string> {
  await writeFile(file, `${randomBytes(32).toString('base64')}\n`, { flag: 'wx', mode: 0o600 }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error
    },
  )
  for (let tries = 1; ; tries += 1) {
    const key = await readFile(file, 'utf8')
    if (key || tries === EMPTY_KEY_TRIES) return key.trim()
    // Another process has made the file, and is about to write it.
    await delay(50)
  }
}
