import type { StepDraft } from '../../step.ts'

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000 }

/** Gives each step a duration such as `1h30m`, unless it has one of its own. */
export function within(duration: string | undefined, steps: StepDraft[]): StepDraft[] {
  if (!duration) return steps
  const parts = [...duration.toLowerCase().matchAll(/([\d.]+) ?([hms])/g)]
  const timeoutMs = parts.reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
    0,
  )
  return steps.map((step) => ({ timeoutMs, ...step }))
}
