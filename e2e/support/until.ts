import { setTimeout } from 'node:timers/promises'

import { ON_LAB } from './environment.ts'

/** Each read costs the lab time that it could spend on what is awaited. */
const [INTERVAL_MS, LIMIT_MS] = ON_LAB ? [1000, 240_000] : [50, 60_000]

/** Reads until the value is done. Unlike `expect.poll`, it returns the value and lets an error through. */
export async function until<T>(
  what: string,
  read: () => Promise<T>,
  isDone: (value: T) => boolean,
  intervalMs = INTERVAL_MS,
  limitMs = LIMIT_MS,
): Promise<T> {
  const deadline = Date.now() + limitMs
  for (;;) {
    const value = await read()
    if (isDone(value)) return value
    if (Date.now() > deadline)
      throw new Error(`Gave up waiting for ${what}. Last seen: ${JSON.stringify(value)}`)
    await setTimeout(intervalMs)
  }
}
