/** A program's `config`, with the values that were given for it. */
import { flag, type Inputs, isObject } from '@sextant/resources'

import { child, type Entry, mapOf, spelled } from './document.ts'
import type { Findings } from './findings.ts'
import { FAILED, Unset } from './values.ts'

function plain({ value }: Entry): unknown {
  if (Array.isArray(value)) return value.map(plain)
  return value instanceof Map
    ? Object.fromEntries([...value].map(([key, item]) => [key, plain(item)]))
    : value
}

function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return undefined
  }
}

/** A form and a command line give only text. Undefined for a value that is not of the type. */
function asType(type: string, value: unknown): unknown {
  if (/^(list|array)/.test(type)) return [fromJson(value)].find((each) => Array.isArray(each))
  if (/^(map|object)/.test(type)) return [fromJson(value)].find(isObject)
  if (type === 'boolean') return flag().safeParse(value).data
  if (!/^(int|number)/.test(type)) return value
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value
  return (type === 'number' ? Number.isFinite : Number.isInteger)(number) ? number : undefined
}

export function readConfig(section: Entry | undefined, given: Inputs, program: string, findings: Findings) {
  const bare = (name: string) => (name.startsWith(`${program}:`) ? name.slice(program.length + 1) : name)
  // A provider's own settings are for Pulumi: here, the page or the command line names the cloud.
  const declared = new Map(
    [...mapOf(section)]
      .map(([name, entry]) => [bare(name), entry] as const)
      .filter(([name]) => !name.includes(':')),
  )
  const offered = new Map<string, unknown>()
  for (const [name, value] of Object.entries(given)) {
    const known = spelled(declared.keys(), bare(name))
    if (known) offered.set(known, value)
    else findings.add(`config.${name}`, section?.line ?? 1, `The program has no config named ${name}.`)
  }

  const values = new Map<string, unknown>()
  /** The given values that are no secrets. */
  const open: [string, unknown][] = []
  const secrets: [string, string][] = []
  for (const [name, entry] of declared) {
    const setting = (key: string) => [child(entry, key)].map((found) => found && plain(found))[0]
    const isSecret = flag().safeParse(setting('secret')).data === true
    const fallback = entry.value instanceof Map ? (setting('value') ?? setting('default')) : plain(entry)
    const stated = setting('type')
    const type =
      typeof stated === 'string' ? stated.toLowerCase() : Array.isArray(fallback) ? 'list' : 'string'
    const value = offered.get(name) ?? fallback ?? undefined
    const typed = value === undefined ? undefined : asType(type, value)
    if (typed === undefined && (value !== undefined || !isSecret))
      findings.add(
        `config.${name}`,
        entry.line,
        `Give ${name} a value${value === undefined ? '' : ` of the type ${type}`}.`,
      )
    values.set(name, typed ?? (isSecret && value === undefined ? new Unset(name, entry.line) : FAILED))
    if (isSecret && typeof typed === 'string' && typed) secrets.push([name, typed])
    if (!isSecret && offered.has(name)) open.push([name, value])
  }
  return { values, open: Object.fromEntries(open), secrets: Object.fromEntries(secrets) }
}
