/** A plan, as lines for people. */
import { type Change, type Effect, findKind, formatAmount, type Plan } from '@sextant/resources'

import { fieldLines } from './field-lines.ts'
import type { Line, Tone } from './terminal.ts'

type Outcome = Exclude<Effect, 'none'> | 'adopt' | 'forget'

const OUTCOMES: Record<Outcome, [sign: string, verb: string, tone: Tone]> = {
  create: ['+', 'create', 'green'],
  adopt: ['=', 'adopt', 'green'],
  local: ['~', 'record', 'yellow'],
  inPlace: ['~', 'update', 'yellow'],
  resize: ['~', 'resize', 'yellow'],
  rebuild: ['!', 'rebuild', 'red'],
  replace: ['!', 'replace', 'red'],
  forget: ['=', 'forget', 'yellow'],
  delete: ['-', 'delete', 'red'],
}

export const called = ({ kind, name }: { kind: string; name: string }): string =>
  `${findKind(kind)?.label ?? kind} ${name}`

function outcomeOf({ action, effect }: Change): Outcome | undefined {
  const isOnRecord = effect === 'none' || effect === 'local'
  if (isOnRecord && (action === 'adopt' || action === 'forget')) return action
  return effect === 'none' ? undefined : effect
}

const warning = (text: string, indent = ''): Line => ({ text: `${indent}Warning: ${text}`, tone: 'yellow' })

function changeLines(change: Change): Line[] {
  const outcome = outcomeOf(change)
  if (!outcome) return change.warnings.map((text) => warning(`${called(change)}: ${text}`))
  const [sign, verb, tone] = OUTCOMES[outcome]
  const isNew = change.action === 'create'
  const notes = [
    change.key !== change.name && change.key,
    change.protected && 'protected',
    change.downtime && outcome !== 'delete' && 'downtime',
  ].filter(Boolean)
  return [
    { text: `${sign} ${verb} ${called(change)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`, tone },
    ...change.fields.flatMap((field) => {
      const forces = !isNew && ['resize', 'rebuild', 'replace'].includes(field.effect)
      return fieldLines(field, { names: change.names, isNew, note: forces ? `  [${field.effect}]` : '' })
    }),
    ...(change.parts ?? []).map((part) => `    ${part.change}: ${part.path.join('/')} (${part.type})`),
    ...change.warnings.map((text) => warning(text, '    ')),
  ]
}

function quotaLine({ label, before, after, limit, unit, exceeded }: Plan['quota'][number]): Line {
  const of = limit === null ? '' : ` of ${formatAmount(limit, unit)}`
  const text = `    ${label}: ${formatAmount(before, unit)} → ${formatAmount(after, unit)}${of}`
  return exceeded ? { text: `${text}, over the limit`, tone: 'red' } : text
}

function summaryOf(changes: Change[]): string {
  const outcomes = changes.map(outcomeOf)
  const counts = Object.entries(OUTCOMES).flatMap(([outcome, [, verb]]) => {
    const count = outcomes.filter((each) => each === outcome).length
    return count > 0 ? `${count} to ${verb}` : []
  })
  const unchanged = outcomes.filter((each) => !each).length
  if (counts.length === 0) return `No changes${unchanged > 0 ? `: ${unchanged} unchanged` : ''}.`
  return `Plan: ${[...counts, ...(unchanged > 0 ? [`${unchanged} unchanged`] : [])].join(', ')}.`
}

export function planLines({ changes, quota, warnings }: Plan): Line[] {
  const headed = (text: string, lines: Line[]): Line[] =>
    lines.length > 0 ? [{ text, tone: 'bold' }, ...lines] : []
  const losses = changes.flatMap((change) =>
    change.losses.map((loss): Line => ({ text: `    ${called(change)}: ${loss}`, tone: 'red' })),
  )
  const blocks: Line[][] = [
    headed('What is lost', losses),
    ...changes.map(changeLines),
    headed('Quota', quota.map(quotaLine)),
    warnings.map((text) => warning(text)),
    [{ text: summaryOf(changes), tone: 'bold' }],
  ]
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block))
}
