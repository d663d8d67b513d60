/** One entry of `resources`: its properties and options, worked out but not yet fitted to a kind. */
import { flag, type Inputs, lineAt, type ProgramResource } from '@sextant/resources'

import { child, type Entry, mapOf, spelled } from './document.ts'
import type { Declared, Evaluator } from './evaluate.ts'
import type { Findings } from './findings.ts'
import { FAILED, isPlain, Output } from './values.ts'

export interface Draft
  extends Pick<Declared, 'type'>, Omit<ProgramResource, 'kind' | 'inputs' | 'holes' | 'unset'> {
  properties: Inputs
  blame(this: void, path: string, message: string): void
  warn(this: void, message: string): void
}

const OPTIONS = ['dependsOn', 'protect', 'import', 'ignoreChanges']

/** They choose a plugin or hide an output, and Sextant has no plugins and shows no outputs. */
const HARMLESS = ['version', 'pluginDownloadURL', 'additionalSecretOutputs']

function linesOf({ value }: Entry, under = ''): [string, number][] {
  if (!(value instanceof Map) && !Array.isArray(value)) return []
  return [...value.entries()].flatMap(([name, item]) => {
    const path = under + String(name).toLowerCase()
    return [[path, item.line], ...linesOf(item, `${path}.`)]
  })
}

export async function readResource(
  declared: Declared,
  evaluator: Evaluator,
  findings: Findings,
): Promise<Draft> {
  const { key, name, type, entry } = declared
  const [properties, options] = [child(entry, 'properties'), child(entry, 'options')]
  const lines = Object.fromEntries([
    ...(properties ? linesOf(properties) : []),
    ...(options ? linesOf(options, 'options.') : []),
  ])
  const where = { lines, line: entry.line }
  const blame = (path: string, message: string) =>
    findings.add(`resources.${key}.${path}`, lineAt(where, path), message)

  for (const [part, { line }] of mapOf(entry)) {
    if (!spelled(['type', 'name', 'properties', 'options'], part))
      findings.add(`resources.${key}.${part}`, line, `${part} is not supported in a resource.`)
  }
  for (const option of mapOf(options).keys()) {
    if (!spelled([...OPTIONS, ...HARMLESS], option))
      blame(`options.${option}`, `The option ${option} is not supported. These are: ${OPTIONS.join(', ')}.`)
  }
  if (options?.value && !(options.value instanceof Map))
    findings.add(`resources.${key}.options`, options.line, 'Give names and their values.')

  /** The items of an option that pass `read`, which gives undefined for any other. */
  async function option<T>(
    which: string,
    read: (item: unknown) => T | undefined,
    usage: string,
  ): Promise<T[]> {
    const written = child(options, which)
    const value = written && (await evaluator.value(written, `resources.${key}.options.${which}`))
    const items = [value ?? []]
      .flat()
      .filter((item) => item !== FAILED)
      .map(read)
    if (items.includes(undefined)) blame(`options.${which}`, usage)
    return items.filter((item) => item !== undefined)
  }
  const inputNames = typeof type === 'object' ? type.inputFields.map((each) => each.name) : []
  const after = await option(
    'dependsOn',
    (item) => (item instanceof Output ? item.lone?.key : undefined),
    'List resources, as in ${web}.',
  )
  const [protect] = await option('protect', (item) => flag().safeParse(item).data, 'Enter true or false.')
  const [importId] = await option(
    'import',
    (item) => (typeof item === 'string' || typeof item === 'number' ? String(item).trim() : undefined),
    'Enter an import id.',
  )
  const ignored = await option(
    'ignoreChanges',
    (item) => {
      if (typeof item !== 'string' || /[.[]/.test(item)) return undefined
      // What Sextant does not have, it does not compare.
      return item === '*' ? inputNames : [spelled(inputNames, item) ?? item]
    },
    'List whole properties.',
  )

  const values = (properties && (await evaluator.value(properties, `resources.${key}`))) ?? {}
  if (!isPlain(values) && values !== FAILED)
    findings.add(
      `resources.${key}`,
      properties?.line ?? entry.line,
      'Give the properties as names and their values.',
    )
  return {
    key,
    name,
    type,
    ...where,
    properties: isPlain(values) ? values : {},
    after,
    protect,
    importId,
    ignored: ignored.flat(),
    blame,
    warn: (message) => findings.warnings.add(message),
  }
}
