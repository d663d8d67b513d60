/** Schemas for values as people type them: stray spaces, any letter case, numbers in quotes. */
import { z } from 'zod'

export type Inputs = Record<string, unknown>

/** Stands for an output of another change in the same plan. */
export const refSchema = z.strictObject({ $ref: z.string().min(1), output: z.string().min(1).default('id') })
export type Ref = z.infer<typeof refSchema>

/** How a secret reads back. Sending it keeps the stored value. */
export const SECRET = { $secret: true } as const

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isRef(value: unknown): value is Ref {
  return isObject(value) && typeof value.$ref === 'string'
}

export function isSecret(value: unknown): value is typeof SECRET {
  return isObject(value) && value.$secret === true
}

function expecting(what: string) {
  return {
    error: ({ input }: { input?: unknown }) => (input === undefined ? 'This is required.' : `Enter ${what}.`),
  }
}

function scalarToText(value: unknown): unknown {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value
}

function textToNumber(value: unknown): unknown {
  const digits =
    typeof value === 'string'
      ? /^(["']?)\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+))\s*\1$/.exec(value.trim())?.[2]
      : undefined
  return digits === undefined ? value : Number(digits)
}

function atMost(max: number) {
  return z.maxLength(max, `Use at most ${max} characters.`)
}

/** One line of text, trimmed and not empty. */
export function text(max = 255, ...checks: z.core.$ZodCheck<string>[]) {
  const line = z.string(expecting('text')).trim().min(1, { error: 'This is required.', abort: true })
  return z.preprocess(scalarToText, line.check(atMost(max), ...checks))
}

/** Text in which every character counts, such as a script or a password. */
export function verbatim(...checks: z.core.$ZodCheck<string>[]) {
  return z.preprocess(
    scalarToText,
    z
      .string(expecting('text'))
      .min(1, 'This is required.')
      .check(...checks),
  )
}

/** A secret inside a block, which is sent whole: so the secret's mask must pass for it. */
export function secretText() {
  return z.union([verbatim(), z.strictObject({ $secret: z.literal(true) })], expecting('text'))
}

export function positive() {
  return z.preprocess(textToNumber, z.number(expecting('a number')).positive('Enter more than 0.'))
}

export function integer(min: number, max = 2 ** 31 - 1) {
  return z.preprocess(
    textToNumber,
    z.int(expecting('a whole number')).min(min, `Enter ${min} or more.`).max(max, `Enter ${max} or less.`),
  )
}

const FLAG_WORDS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
])

export function flag() {
  return z.preprocess(
    (value) => (typeof value === 'string' ? (FLAG_WORDS.get(value.trim().toLowerCase()) ?? value) : value),
    z.boolean(expecting('true or false')),
  )
}

export function oneOf<const T extends readonly [string, ...string[]]>(options: T) {
  const spell = (value: string) =>
    options.find((option) => option.toLowerCase() === value.trim().toLowerCase())
  return z.preprocess(
    (value) => (typeof value === 'string' ? (spell(value) ?? value) : value),
    z.enum(options, expecting(`one of ${options.join(', ')}`)),
  )
}

export function ipV4() {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.trim() : value),
    z.ipv4('Enter an IPv4 address, such as 10.0.0.5.'),
  )
}

/** One spelling for each address, since IPv6 has many. */
export function canonicalIp(address: string): string {
  return address.includes(':') && URL.canParse(`http://[${address}]`)
    ? new URL(`http://[${address}]`).hostname.slice(1, -1)
    : address
}

const tidyIp = (value: unknown) => (typeof value === 'string' ? canonicalIp(value.trim()) : value)

export function ipV6() {
  return z.preprocess(tidyIp, z.ipv6('Enter an IPv6 address, such as 2001:db8::5.'))
}

export function ip() {
  const either = z.union([z.ipv4(), z.ipv6()])
  const error = 'Enter an IP address, such as 10.0.0.5.'
  return z.preprocess(
    tidyIp,
    z.string(error).refine((value) => either.safeParse(value).success, error),
  )
}

/** A range, or a single address. */
export function cidr() {
  const any = z.union([z.cidrv4(), z.cidrv6(), z.ipv4(), z.ipv6()])
  return text(
    64,
    z.refine(
      (value) => any.safeParse(value).success,
      'Enter a range such as 10.0.0.0/24 or 2001:db8::/64, or one address.',
    ),
  )
}

export function duration() {
  return text(32, z.regex(/^(?=.*[1-9])(\d+(\.\d+)? ?[hms] ?)+$/i, 'Enter a duration such as 45m or 1h30m.'))
}

export function list<T extends z.ZodType>(item: T, max: number) {
  return z.array(item, expecting('a list')).max(max, `List at most ${max}.`)
}

/** Text keys and text values. `key` describes the keys that the cloud takes. */
export function textMap(key: { pattern: RegExp; message: string }, maxValue: number) {
  return z.record(
    z.string().trim().regex(key.pattern),
    z.preprocess(scalarToText, z.string(expecting('text')).check(atMost(maxValue))),
    { error: ({ code }) => (code === 'invalid_key' ? key.message : 'Enter keys and their values.') },
  )
}

/** The id or the name of another resource, or an output of another change in the plan. */
export function reference() {
  return z.union([text(), refSchema], expecting('a name or an id'))
}
