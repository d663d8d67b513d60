import { fail } from '../frame/errors.ts'

export type Dict = Record<string, unknown>

export const isDict = (value: unknown): value is Dict =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const dictOf = (value: unknown): Dict => (isDict(value) ? value : {})

export const isNil = (value: unknown): value is null | undefined => value === null || value === undefined

export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : isNil(value) ? [] : [value]

export const own = <T>(dict: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(dict, key) ? dict[key] : undefined

export const mapValues = <T, U>(dict: Record<string, T>, change: (value: T, key: string) => U) =>
  Object.fromEntries(Object.entries(dict).map(([key, value]) => [key, change(value, key)]))

export const pick = <T>(dict: Record<string, T>, keep: (key: string, value: T) => boolean) =>
  Object.fromEntries(Object.entries(dict).filter(([key, value]) => keep(key, value)))

/** As Python prints it. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return value ? 'True' : 'False'
  return isNil(value) ? '' : JSON.stringify(value)
}

export const isTrue = (value: unknown): boolean => /^(t|true|on|y|yes|1)$/i.test(textOf(value))

export const dig = (value: unknown, path: unknown[]): unknown =>
  path.reduce(
    (inner, key) => (Array.isArray(inner) ? inner[Number(key)] : own(dictOf(inner), textOf(key))),
    value,
  ) ?? null

export function refuse(message: string, type = 'StackValidationFailed'): never {
  fail(400, message, type)
}
