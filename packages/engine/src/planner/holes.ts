/** Inputs that are put together from other changes' outputs. */
import {
  type Hole,
  type Inputs,
  isObject,
  isSecret,
  type Kind,
  maskSecrets,
  type Path,
} from '@sextant/resources'

import type { Context } from '../context.ts'
import { withValueAt } from '../deferred.ts'
import { type Live, toRow } from '../driver.ts'
import { invalid } from '../problem.ts'
import type { Intent } from '../store.ts'
import { mapWhere } from '../walk.ts'
import { usesIn } from './references.ts'
import { type CheckedRequest, checkOne, sourcesOf } from './requests.ts'
import type { Outcome, Planned } from './workspace.ts'

export function outputsOf(ctx: Context, kind: Kind, live: Live): Inputs {
  const inputs = maskSecrets(kind.inputFields, live.inputs, () => false)
  return { ...toRow({ ...live, inputs }), region: ctx.scope.region }
}

function valueAt(root: unknown, path: Path): unknown {
  const found = path.reduce<unknown>(
    (value, step) =>
      (isObject(value) || Array.isArray(value)) && Object.hasOwn(value, step)
        ? (value as Inputs)[step]
        : undefined,
    root,
  )
  return isSecret(found) ? undefined : (found ?? undefined)
}

/** Undefined while one of its resources does not exist. */
export function valueOf({ path, parts }: Hole, outputs: Map<string, Inputs | undefined>): unknown {
  const values = parts.map((part) => {
    if (typeof part === 'string') return part
    const source = outputs.get(part.key)
    const value = source && valueAt(source, part.output)
    if (source && (value === undefined || (parts.length > 1 && typeof value === 'object'))) {
      const lack = value === undefined ? 'has no value' : 'is not text'
      throw invalid({ path: path.join('.'), message: `${[part.key, ...part.output].join('.')} ${lack}.` })
    }
    return value
  })
  if (values.includes(undefined)) return undefined
  return values.length === 1 ? values[0] : values.map(String).join('')
}

/** An item of a list means nothing without one of its fields, so it goes as a whole. */
function without(inputs: Inputs, paths: Path[]): Inputs {
  const gone = Symbol('gone')
  const marked = paths.reduce<unknown>((all, path) => {
    const item = path.findLastIndex((step) => typeof step === 'number')
    return withValueAt(all, item < 0 ? path : path.slice(0, item + 1), gone)
  }, inputs)
  return mapWhere(
    marked,
    (item) => item === gone,
    () => undefined,
  ) as Inputs
}

/**
 * The request as far as it can be known now. An unknown value stands as its expression where that passes for
 * one, and is left out where it does not. `finish` marks an outcome that must be planned again in its turn.
 */
export async function fillHoles(
  ctx: Context,
  request: CheckedRequest,
  plannedOf: (key: string) => Promise<Planned | undefined>,
): Promise<{ filled: CheckedRequest; finish: (outcome: Outcome) => Outcome }> {
  const { holes = [], ...intent } = request.intent
  if (holes.length === 0) return { filled: request, finish: (outcome) => outcome }

  const sources = await Promise.all(sourcesOf(request.intent).map(plannedOf))
  const outputs = new Map<string, Inputs | undefined>()
  for (const { request: source, outcome } of sources.filter((each) => each !== undefined)) {
    const live = outcome.effect === 'replace' ? undefined : outcome.live
    outputs.set(source.key, live && outputsOf(ctx, source.driver.kind, live))
  }
  const values = holes.map((hole) => valueOf(hole, outputs))
  const open = holes.filter((_hole, index) => values[index] === undefined).map(({ path }) => path)
  const inputs = holes.reduce<unknown>(
    (all, { path }, index) => (values[index] === undefined ? all : withValueAt(all, path, values[index])),
    intent.inputs,
  ) as Inputs

  const check = (given: Inputs) => checkOne(ctx, { ...intent, inputs: given }, request.path, request.key)
  const first = check(inputs)
  const unfit = [
    ...usesIn(request.driver.kind.inputFields, inputs).map(({ path }) => path),
    ...(Array.isArray(first) ? first.map(({ path }) => path.slice(`${request.path}.inputs.`.length)) : []),
  ]
  const dropped = open.filter((path) => unfit.includes(path.join('.')))
  const filled = dropped.length > 0 ? check(without(inputs, dropped)) : first
  if (Array.isArray(filled)) throw invalid(...filled)

  const mayMove = sources.some((source) => source && (source.outcome.steps.length > 0 || source.outcome.late))
  const finish = (outcome: Outcome): Outcome => {
    const waiting = [...new Set(open.map(([name]) => name))].join(', ')
    const late: Intent = { ...request.intent, key: request.key }
    const note = `Part of ${waiting} is known only when the changes before it are done, and is filled in then.`
    return {
      ...outcome,
      effect: open.length > 0 && outcome.effect === 'none' ? 'inPlace' : outcome.effect,
      warnings: [...(outcome.warnings ?? []), ...(waiting ? [note] : [])],
      late: mayMove ? late : undefined,
    }
  }
  return { filled, finish }
}
