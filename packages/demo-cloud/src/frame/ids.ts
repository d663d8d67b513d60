import { createHash, randomUUID } from 'node:crypto'

/** Keystone's form of id: a UUID without dashes. */
export const hexId = (uuid: string = randomUUID()): string => uuid.replaceAll('-', '')

/** A random-looking UUID that is always the same for the same words. */
export function stableId(...words: (string | number)[]): string {
  const hex = createHash('sha1').update(words.join('/')).digest('hex')
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `4${hex.slice(13, 16)}`,
    `a${hex.slice(17, 20)}`,
    hex.slice(20, 32),
  ].join('-')
}
