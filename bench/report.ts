/** The table on stdout, row by row, and every sample in a file. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

import { median } from './sampling.ts'

type Unit = 'ms' | 'kB' | 'MB' | 'calls' | 'errors'

export interface Baseline {
  name: string
  samples: number[]
}

export interface Goal {
  text: string
  isMet(value: number, baseline: number): boolean
}

export interface Result {
  unit: Unit
  samples: number[]
  baseline?: Baseline
  goal?: Goal
  note?: string
  /** For the file alone: what a percentile was taken from. */
  raw?: number[]
}

const HEADINGS = ['Measure', 'Servers', 'Sextant', 'Horizon or baseline', 'Ratio', 'Goal', 'Result']

export const rounded = (value: number, digits = 0) =>
  value.toLocaleString('en', { maximumFractionDigits: digits })

export function amount(value: number, unit: Unit): string {
  return unit === 'ms' && value >= 1000 ? `${rounded(value / 1000, 2)} s` : `${rounded(value)} ${unit}`
}

export const under = (limit: number, unit: Unit): Goal => ({
  text: `under ${amount(limit, unit)}`,
  isMet: (value) => value < limit,
})

export const quicker = (times: number): Goal => ({
  text: `${times}× quicker`,
  isMet: (value, baseline) => baseline / value >= times,
})

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

function cellsOf({ unit, samples, baseline, goal, note }: Result): string[] {
  const [value, other] = [median(samples), median(baseline?.samples ?? [])]
  const remarks = [samples.length > 1 && `median of ${samples.length}`, note].filter(Boolean).join('; ')
  // A baseline that could not be measured is NaN, and no comparison with that holds.
  const isLacking = baseline && Number.isNaN(other)
  return [
    amount(value, unit) + (remarks && ` (${remarks})`),
    baseline ? `${baseline.name}: ${isLacking ? 'failed' : amount(other, unit)}` : '',
    other > 0 && value > 0 ? `${rounded(other / value, other < 10 * value ? 2 : 0)}×` : '',
    goal?.text ?? '',
    goal ? (goal.isMet(value, other) ? 'met' : isLacking ? 'unknown' : '**missed**') : '',
  ]
}

export class Report {
  readonly #entries: object[] = []
  #hasTable = false

  constructor(
    readonly file: string,
    private readonly setting: object,
  ) {
    mkdirSync(dirname(file), { recursive: true })
  }

  /** A failure becomes a row, and the run goes on. */
  async attempt<T>(measure: string, size: number, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      process.exitCode = 1
      const reason = messageOf(error)
        .replaceAll(/[\s|]+/g, ' ')
        .slice(0, 200)
      this.#print([measure, rounded(size), reason, '', '', '', '**failed**'])
      this.#store({ measure, size, error: error instanceof Error ? error.stack : reason })
      return undefined
    }
  }

  add(measure: string, size: number, result: Result): void {
    this.#print([measure, rounded(size), ...cellsOf(result)])
    this.#store({ measure, size, ...result })
  }

  measure(measure: string, size: number, work: () => Promise<Result>): Promise<Result | undefined> {
    return this.attempt(measure, size, async () => {
      const result = await work()
      this.add(measure, size, result)
      return result
    })
  }

  #print(cells: string[]): void {
    const rows = this.#hasTable ? [cells] : [HEADINGS, HEADINGS.map(() => '---'), cells]
    this.#hasTable = true
    for (const row of rows) process.stdout.write(`| ${row.join(' | ')} |\n`)
  }

  #store(entry: object): void {
    this.#entries.push(entry)
    writeFileSync(this.file, JSON.stringify({ ...this.setting, results: this.#entries }, null, 2))
  }
}
