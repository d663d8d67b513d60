import { cpus } from 'node:os'
import { setTimeout } from 'node:timers/promises'

const GLANCE_MS = 250
const QUIET_CORES = 0.5
/** More than Nova needs to finish a page of 1,000 that nobody waits for any more. */
const PATIENCE_MS = 6000

/** The samples that a measure takes at most if each costs many seconds. */
export const FEW = 3

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2
}

export function percentile(samples: number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? NaN
}

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0)

/** Waits out what the last sample left running, so that it is not charged to the next. */
export async function quiet(): Promise<void> {
  for (let waited = 0; waited < PATIENCE_MS; waited += GLANCE_MS) {
    const before = busyMs()
    await setTimeout(GLANCE_MS)
    if (busyMs() - before < QUIET_CORES * GLANCE_MS) return
  }
}

export async function repeat<T>(count: number, take: (index: number) => Promise<T>): Promise<T[]> {
  const samples: T[] = []
  while (samples.length < count) samples.push(await take(samples.length))
  return samples
}

export function sample<T>(count: number, take: (index: number) => Promise<T>): Promise<T[]> {
  return repeat(count, (index) => quiet().then(() => take(index)))
}

/** The first rounds fill caches, and are thrown away. Chromium keeps a script compiled once it has run twice. */
export async function sampleWarm<T>(count: number, take: () => Promise<T>): Promise<T[]> {
  await repeat(2, take)
  return sample(count, take)
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}
