/** A field's old and new value, as lines for people. Fields go by the names that a program has for them. */
import { type Change, deepEqual, isObject, isRef, isSecret } from '@sextant/resources'
import { diffArrays } from 'diff'

import type { Line } from './terminal.ts'

type FieldChange = Change['fields'][number]
/** The names of resources, by id. */
type Names = Map<string, string>

/** The search is quadratic in this. Past it, the text counts as rewritten. */
const MOST_EDITS = 2000
const LONGEST_NEW_TEXT = 12

const isUnset = (value: unknown) => value === null || value === undefined
const isMap = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && !isRef(value) && !isSecret(value)
const isText = (value: unknown) => typeof value === 'string' && value.trimEnd().includes('\n')

function shown(value: unknown, names: Names): string {
  if (isUnset(value)) return '(none)'
  if (isSecret(value)) return '(secret)'
  if (isRef(value)) return `\${${value.$ref}.${value.output}}`
  if (Array.isArray(value)) return `[${value.map((item) => shown(item, names)).join(', ')}]`
  if (isObject(value)) {
    const entries = Object.entries(value).filter(([, item]) => !isUnset(item))
    return `{${entries.map(([key, item]) => `${key}: ${shown(item, names)}`).join(', ')}}`
  }
  const name = typeof value === 'string' && names.get(value)
  return name && name !== value ? `${name} (${value})` : JSON.stringify(value)
}

/** What is best read one piece to a line: a list of blocks, or a text. */
function piecesOf(value: unknown, names: Names): string[] {
  if (isUnset(value)) return []
  if (typeof value === 'string')
    return value
      .replace(/\r?\n$/, '')
      .replaceAll('\t', '  ')
      .split(/\r?\n/)
  return [value].flat().map((item: unknown) => shown(item, names))
}

function pieceLines(from: string[], to: string[], isNew: boolean): Line[] {
  const runs = diffArrays(from, to, { maxEditLength: MOST_EDITS }) ?? [
    { value: from, added: false, removed: true },
    { value: to, added: true, removed: false },
  ]
  const lines = runs.flatMap(({ value, added, removed }): Line[] =>
    added || removed
      ? value.map((piece) => ({ text: `      ${added ? '+' : '-'} ${piece}`, tone: added ? 'green' : 'red' }))
      : [{ text: `        (${value.length} unchanged)`, tone: 'dim' }],
  )
  const hidden = isNew ? lines.length - LONGEST_NEW_TEXT : 0
  return hidden > 1
    ? [...lines.slice(0, LONGEST_NEW_TEXT), { text: `        (${hidden} more lines)`, tone: 'dim' }]
    : lines
}

function linesOf(field: FieldChange, names: Names, isNew: boolean, note: string): Line[] {
  const { path, from, to, unknown, changedSecrets = [] } = field
  const sides = [from, to].filter((side) => !isUnset(side))
  if (!unknown && sides.every(isMap)) {
    const [before, after] = [from, to].map((side) => new Map(Object.entries(isMap(side) ? side : {})))
    const keys = [...new Set(sides.flatMap((side) => Object.keys(side)))].filter(
      (key) => changedSecrets.includes(key) || !deepEqual(before?.get(key), after?.get(key)),
    )
    const part = (key: string) => ({
      effect: field.effect,
      path: `${path}.${key}`,
      from: before?.get(key),
      to: after?.get(key),
    })
    if (keys.length > 0) return keys.flatMap((key) => linesOf(part(key), names, isNew, note))
  }
  if (sides.some((side) => isText(side) || (Array.isArray(side) && side.some(isMap)))) {
    const heading = `    ${path}:${unknown ? ' (unknown) →' : ''}${note}`
    return [heading, ...pieceLines(piecesOf(from, names), piecesOf(to, names), isNew && isText(to))]
  }
  const before = isNew ? '' : `${unknown ? '(unknown)' : shown(from, names)} → `
  return [`    ${path}: ${before}${shown(to, names)}${note}`]
}

/** `names` are keyed `kind:id`. `note` follows each value. */
export function fieldLines(
  field: FieldChange,
  { names = {}, isNew = false, note = '' }: { names?: Change['names']; isNew?: boolean; note?: string } = {},
): Line[] {
  const byId = new Map(Object.entries(names).map(([key, name]) => [key.slice(key.indexOf(':') + 1), name]))
  return linesOf(field, byId, isNew, note)
}
