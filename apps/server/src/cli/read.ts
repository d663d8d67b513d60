/** The commands that change nothing in the project. */
import { stat } from 'node:fs/promises'

import { type Context, driverOf, ProblemError } from '@sextant/engine'
import { allKinds, type Drift, EXPORT_FORMATS } from '@sextant/resources'

import { exportCode } from '../exports.ts'
import { StartError } from '../options.ts'
import type { Invocation } from './arguments.ts'
import { fieldLines } from './field-lines.ts'
import { writeOutput } from './files.ts'
import { called } from './plan-lines.ts'
import type { Result } from './result.ts'
import { withSession } from './session.ts'
import { confirm, counted, type Line, tell, warn } from './terminal.ts'

const plain = (word: string) => word.toLowerCase().replace(/[\s_-]/g, '')

function oneOf<T extends string>(flag: string, given: string, choices: readonly T[]): T {
  const choice = choices.find((each) => plain(each) === plain(given))
  if (!choice) throw new StartError(`--${flag} must be one of ${choices.join(', ')}.`)
  return choice
}

function readChoice({ all, last }: Invocation): { kind?: string; ids: string[] } {
  const given = last('kind')
  const ids = all('id')
    .flatMap((each) => each.split(',').map((id) => id.trim()))
    .filter(Boolean)
  if (all('kind').length > 1) throw new StartError('--kind takes one kind.')
  if (ids.length > 0 && !given) throw new StartError('--id needs --kind.')
  const kinds = allKinds.filter((kind) => kind.inputFields.length > 0).map((kind) => kind.name)
  return { kind: given && oneOf('kind', given, kinds), ids }
}

const outputOf = ({ last }: Invocation) => (last('output') === '-' ? undefined : last('output'))

function driftLines(item: Drift['items'][number]): Line[] {
  const { state, id, name, reason, fields } = item
  return [
    {
      text: `${state} ${called(item)}${id === name ? '' : ` (${id})`}`,
      tone: state === 'missing' ? 'red' : 'yellow',
    },
    ...(reason ? [`    ${reason}`] : []),
    ...fields.flatMap((field) => fieldLines(field)),
    '',
  ]
}

export function drift(invocation: Invocation): Promise<Result> {
  const { kind, ids } = readChoice(invocation)
  if (ids.length > 1) throw new StartError('--id takes one id here.')
  return withSession(invocation, async ({ engine, ctx, place }) => {
    const found = await engine.drift(ctx, { kind, id: ids[0] })
    const { items, checked } = found
    if (checked === 0 && ids[0])
      throw new ProblemError('notFound', `No ${kind} with the id ${ids[0]} is tracked.`)
    if (checked === 0) warn(`Nothing${kind ? ' of this kind' : ''} is tracked for this project in ${place}.`)
    const counts = ['changed', 'missing', 'unknown'].flatMap((state) => {
      const count = items.filter((item) => item.state === state).length
      return count > 0 ? `${count} ${state}` : []
    })
    const summary = `Checked ${counted(checked, 'resource')}: ${counts.join(', ') || 'no drift'}.`
    return {
      json: found,
      lines: [...items.flatMap(driftLines), { text: summary, tone: 'bold' }],
      exitCode: items.some((item) => item.state !== 'unknown') ? 2 : Math.min(items.length, 1),
    }
  })
}

export async function exportResources(invocation: Invocation): Promise<Result> {
  const format = oneOf('format', invocation.last('format') ?? 'opentofu', EXPORT_FORMATS)
  const { kind, ids } = readChoice(invocation)
  const choice =
    kind && ids.length > 0
      ? { resources: ids.map((id) => ({ kind, id })) }
      : { kind, all: invocation.has('all') }
  const { text: code } = await withSession(invocation, ({ engine, ctx }) =>
    exportCode(engine, ctx, { format, ...choice }),
  )
  const file = outputOf(invocation)
  if (!file) return { json: { format, code }, text: code }
  await writeOutput(file, code)
  tell(`Wrote ${file}.`)
  return { json: { format, file } }
}

async function findCluster(ctx: Context, wanted: string): Promise<string> {
  const clusters: { id: string; name: string }[] = []
  for await (const page of driverOf('cluster').list(ctx)) clusters.push(...page.items)
  const lower = wanted.toLowerCase()
  const [first, ...others] =
    [
      clusters.filter(({ id }) => id === lower),
      clusters.filter(({ name }) => name === wanted),
      clusters.filter(({ name }) => name.toLowerCase() === lower),
    ].find((matches) => matches.length > 0) ?? []
  if (!first) {
    const names = clusters.map(({ name }) => name).join(', ') || 'none'
    throw new ProblemError('notFound', `There is no cluster “${wanted}” in this project. It has ${names}.`)
  }
  if (others.length === 0) return first.id
  const ids = [first, ...others].map(({ id }) => id).join(', ')
  throw new ProblemError('conflict', `Several clusters are named “${wanted}”. Give one of their ids: ${ids}.`)
}

export async function kubeconfig(invocation: Invocation): Promise<Result> {
  const file = outputOf(invocation)
  // It may be ~/.kube/config, with the only keys to other clusters.
  const existing = file ? await stat(file).catch(() => undefined) : undefined
  if (existing?.isFile() && existing.size > 0 && !invocation.has('yes'))
    await confirm(`This replaces all that is in ${file}.`)
  const reply = await withSession(invocation, async ({ engine, ctx }) =>
    engine.resources.kubeconfig(ctx, await findCluster(ctx, invocation.operand)),
  )
  const { kubeconfig: text, ...facts } = reply
  if (!file) return { json: reply, text }
  await writeOutput(file, text, { secret: true })
  tell(`Wrote ${file}${reply.expiresAt ? `, valid until ${reply.expiresAt.slice(0, 10)}` : ''}.`)
  return { json: { ...facts, file } }
}
