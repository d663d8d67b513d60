/** A list, as a file for a spreadsheet. */
import { setTimeout as sleep } from 'node:timers/promises'

import { driverOf, type Engine, ProblemError, type Viewer } from '@sextant/engine'
import {
  type Address,
  type CsvQuery,
  describeRule,
  type Field,
  isObject,
  isSecret,
  type Kind,
  leadingColumns,
  maskValue,
  optionalColumns,
  type Row,
  type Rule,
  type TextReply,
} from '@sextant/resources'

import { writeCsv } from './csv.ts'

/** Names are not worth a longer wait for another service. */
const NAMES_MS = 5000

/** The names of the resources that a column refers to, by id. */
type Names = Map<string, string>

function columnsOf(kind: Kind, asked?: string): Field[] {
  const known = [...leadingColumns(kind), ...optionalColumns(kind)]
  const usual = [...leadingColumns(kind), ...kind.columns].map(({ name }) => name)
  const names = asked?.split(',').map((name) => name.trim()) ?? [...usual, 'id']
  return [...new Set(names)].map((name) => {
    const found = known.find((field) => field.name === name)
    if (found) return found
    const choices = known.map((field) => field.name).join(', ')
    throw new ProblemError('badRequest', `There is no column “${name}”. Choose from ${choices}.`)
  })
}

function textOf(value: unknown, field: Field, names?: Names): string {
  if (value === null || value === undefined) return ''
  if (isSecret(value)) return '(hidden)'
  if (Array.isArray(value)) return value.map((item) => textOf(item, field, names)).join(', ')
  if (typeof value === 'string') return names?.get(value) || value
  if (!isObject(value)) return JSON.stringify(value)
  if (field.format === 'addresses') return (value as Address).address
  if (field.format === 'rule')
    return Object.values(describeRule(value as Rule, `group ${String(value.fromGroupId)}`)).join(' ')
  return Object.entries(value)
    .map(([key, item]) => `${key}=${textOf(item, field)}`)
    .join('; ')
}

/** A number stays one, so that a spreadsheet can add it up. */
function cellOf(field: Field, row: Row, names?: Names): string | number {
  const value = maskValue(field, row[field.name], false)
  if (typeof value !== 'number') return textOf(value, field, names)
  return value === field.noLimit ? 'No limit' : value
}

export async function exportList(
  { inventory }: Engine,
  viewer: Viewer,
  kindName: string,
  { columns: asked, ...query }: CsvQuery,
): Promise<TextReply> {
  const { kind } = driverOf(kindName)
  const columns = columnsOf(kind, asked)
  const rows = await inventory.rows(viewer, kind.name, query)

  /** Without them the ids are written, which are as true. */
  async function namesFor({ name, ref }: Field): Promise<Names | undefined> {
    if (!ref || ref.by === 'name' || !rows.some((row) => row[name])) return undefined
    const targets = await Promise.race([
      inventory.rows(viewer, ref.kind, {}).catch(() => undefined),
      sleep(NAMES_MS, undefined, { ref: false }),
    ])
    return new Map(targets?.map((row) => [row.id, row.name]))
  }
  const names = await Promise.all(columns.map(namesFor))

  const text = writeCsv(
    columns.map(({ name, label, unit }) => ({ key: name, header: unit ? `${label} (${unit})` : label })),
    rows.map((row) => columns.map((field, index) => cellOf(field, row, names[index]))),
  )
  return { text, type: 'text/csv', fileName: `${kind.plural.replaceAll(' ', '-')}.csv` }
}
