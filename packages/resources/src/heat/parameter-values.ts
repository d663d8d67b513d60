/** Values of parameters, which arrive as text or as what they are, and which Heat reports as text. */
import type { Constraint, Parameter } from '../api/stacks.ts'
import { deepEqual } from '../compare.ts'

const WORDS = { true: ['t', 'true', 'on', 'y', 'yes', '1'], false: ['f', 'false', 'off', 'n', 'no', '0'] }

const ADVICE: Record<Parameter['type'], string> = {
  string: 'Enter text.',
  number: 'Enter a number.',
  boolean: 'Enter true or false.',
  list: 'Enter items with commas between them.',
  json: 'Enter valid JSON.',
}

/** As Python would print it, which is what Heat makes of a number or a flag given for text. */
function scalarText(value: unknown): string | undefined {
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined
}

/** What a value means for its type. Undefined if it is not of that type. */
export function typed(type: Parameter['type'], value: unknown): unknown {
  const text = scalarText(value)
  if (type === 'string') return text
  if (type === 'list') {
    if (Array.isArray(value)) return value.map((item) => scalarText(item) ?? JSON.stringify(item))
    return text === '' ? [] : text?.split(',')
  }
  if (type === 'json') {
    if (typeof value !== 'string' || value === '') return value
    try {
      return JSON.parse(value)
    } catch {
      return undefined
    }
  }
  const word = text?.trim().toLowerCase() ?? ''
  if (type === 'number') return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(word) ? Number(word) : undefined
  return WORDS.true.includes(word) ? true : WORDS.false.includes(word) ? false : undefined
}

export function sameValue({ type }: Pick<Parameter, 'type'>, a: unknown, b: unknown): boolean {
  const meant = typed(type, a)
  return deepEqual(a, b) || (meant !== undefined && deepEqual(meant, typed(type, b)))
}

/** For a form's control. */
export function valueText({ type }: Pick<Parameter, 'type'>, value: unknown): string {
  const meant = typed(type, value) ?? value
  if (type === 'list' && Array.isArray(meant)) return meant.join(',')
  if (type === 'json' && meant !== '') return JSON.stringify(meant, null, 2)
  return typeof meant === 'string' ? meant : JSON.stringify(meant)
}

function within(amount: number, { min, max }: { min?: number; max?: number }, verb: string, unit = '') {
  if (amount >= (min ?? -Infinity) && amount <= (max ?? Infinity)) return undefined
  const span =
    min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `${min} to ${max}`
  return `${verb} ${span}${unit}.`
}

/** Python has spellings that JavaScript lacks or reads otherwise. Such a pattern is left to Heat. */
function breaksPattern(pattern: string, text: string): boolean {
  if (/\\[AZ]|\(\?[a-zP]/.test(pattern) || (/\\[wdsb]/i.test(pattern) && /[^ -~]/.test(text))) return false
  try {
    return !new RegExp(`^(?:${pattern})$`).test(text)
  } catch {
    return false
  }
}

function breach(constraint: Constraint, { type }: Parameter, value: unknown): string | undefined {
  switch (constraint.rule) {
    case 'length':
      return typeof value === 'string'
        ? within(Array.from(value).length, constraint, 'Use', ' characters')
        : within(Object.keys(value ?? {}).length, constraint, 'Give', ' items')
    case 'range':
      return within(Number(value), constraint, 'Enter')
    case 'modulo':
      return (Number(value) - constraint.offset) % constraint.step === 0
        ? undefined
        : `Enter ${constraint.offset} plus a multiple of ${constraint.step}.`
    case 'values': {
      const [each, items] =
        Array.isArray(value) && type === 'list' ? (['string', value] as const) : [type, [value]]
      return items.every((item) =>
        constraint.values.some((allowed) => sameValue({ type: each }, allowed, item)),
      )
        ? undefined
        : `Enter one of ${constraint.values.map(String).join(', ')}.`
    }
    case 'pattern':
      return typeof value === 'string' && breaksPattern(constraint.pattern, value)
        ? `It must match ${constraint.pattern}.`
        : undefined
    default:
      return undefined
  }
}

/**
 * Why Heat would refuse a value, in the template's own words where it has some. A server leaves
 * `patterns` to Heat: one written to backtrack for ever would hold up every user.
 */
export function checkValue(
  parameter: Parameter,
  given: unknown,
  { patterns = true } = {},
): string | undefined {
  const value = typed(parameter.type, given)
  if (value === undefined) return ADVICE[parameter.type]
  for (const constraint of parameter.constraints) {
    const message =
      patterns || constraint.rule !== 'pattern' ? breach(constraint, parameter, value) : undefined
    if (message) return constraint.message ?? message
  }
  return undefined
}
