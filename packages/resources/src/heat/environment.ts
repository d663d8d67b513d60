/**
 * Several environments as one. Heat could merge them itself, but then they would override the parameters
 * that were given explicitly, and whoever reads the stack's files would see their hidden values.
 */
import { isScalar } from 'yaml'

import { type Inputs, isObject } from '../values.ts'
import { type Flaw, isParsed, isTemplate, mapOf, parse, type Parsed } from './document.ts'

const STRATEGIES = 'parameter_merge_strategies'
const VALUES = ['parameters', 'parameter_defaults']
const SECTIONS = [...VALUES, 'resource_registry', 'encrypted_param_names', 'event_sinks', STRATEGIES]

/** What Heat shows in place of a hidden value. */
export const MASK = '******'

export const isEnvironment = (value: Inputs): boolean =>
  Object.keys(value).length > 0 && Object.keys(value).every((key) => SECTIONS.includes(key))

export function environmentFlaws({ value }: Parsed, file?: string): Flaw[] {
  const unknown = Object.keys(value).filter((key) => !SECTIONS.includes(key))
  const masked = VALUES.flatMap((section) => Object.entries(mapOf(value[section]))).filter(
    ([, each]) => each === MASK,
  )
  const shapeless = [...VALUES, 'resource_registry'].filter((key) => !isObject(value[key] ?? {}))
  return [
    ...unknown.map((key) => `An environment has no section ${key}. It takes ${SECTIONS.join(', ')}.`),
    ...shapeless.map((key) => `The section ${key} must be a map.`),
    ...masked.map(
      ([key]) =>
        `${key} is ${MASK}, which is Heat’s mask and not a value. Give the value, or remove the line.`,
    ),
  ].map((message) => ({ file, message }))
}

/** JSON from JavaScript has no `1.0` and no very large integers, so such a value goes as the text that Heat would make of it. */
export function withExactNumbers({ document, value }: Parsed): Inputs {
  const exact = (section: string) =>
    Object.entries(mapOf(value[section])).map(([name, each]) => {
      const node = document.getIn([section, name], true)
      const source = (isScalar(node) && Number.isInteger(each) && node.source) || ''
      if (/^-?[1-9]\d{15,}$/.test(source)) return [name, source]
      return [name, /^-?\d+\.0*$/.test(source) ? `${String(each)}.0` : each]
    })
  const sections = VALUES.filter((section) => isObject(value[section]))
  return {
    ...value,
    ...Object.fromEntries(sections.map((section) => [section, Object.fromEntries(exact(section))])),
  }
}

/** The parameters that a text gives values to, if it is an environment. */
export function namesGivenBy(text: string): string[] {
  const parsed = text.includes('parameter') ? parse(text) : undefined
  if (!isParsed(parsed) || isTemplate(parsed.value)) return []
  return VALUES.flatMap((section) => Object.keys(mapOf(parsed.value[section])))
}

function overlay(
  old: Inputs,
  next: Inputs,
  join: (old: unknown, next: unknown, key: string) => unknown,
): Inputs {
  const entries = Object.entries(next).filter(([, value]) => value !== null)
  const joined = entries.map(([key, value]) => [
    key,
    Object.hasOwn(old, key) ? join(old[key], value, key) : value,
  ])
  return { ...old, ...(Object.fromEntries(joined) as Inputs) }
}

const deepen = (old: unknown, next: unknown): unknown =>
  isObject(old) && isObject(next) ? overlay(old, next, deepen) : next

function append(old: unknown, next: unknown, deep: boolean, separator = ''): unknown {
  if (isObject(old) && isObject(next)) return overlay(old, next, (a, b) => (deep ? append(a, b, deep) : b))
  if (Array.isArray(old) && Array.isArray(next)) return [old, next].flat()
  return typeof old === 'string' && typeof next === 'string' ? old + separator + next : next
}

/** Later ones win. `lists` names the parameters whose text is a comma-delimited list. */
export function mergeEnvironments(environments: Inputs[], lists: string[]): Inputs {
  let merged: Inputs = {}
  let strategies: Inputs = {}
  for (const { [STRATEGIES]: own, ...sections } of environments) {
    strategies = { ...strategies, ...mapOf(own) }
    const byStrategy = (old: unknown, next: unknown, key: string) => {
      const strategy = strategies[key] ?? strategies.default
      return strategy === 'merge' || strategy === 'deep_merge'
        ? append(old, next, strategy === 'deep_merge', lists.includes(key) ? ',' : '')
        : next
    }
    merged = overlay(merged, sections, (old, next, section) =>
      VALUES.includes(section) ? overlay(mapOf(old), mapOf(next), byStrategy) : deepen(old, next),
    )
  }
  return merged
}
