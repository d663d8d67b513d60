import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { labels } from './common.ts'
import { readPythonDict } from './python-dict.ts'

const INTERNAL = ['created_at', 'id', 'links', 'updated_at', 'uuid', 'project_id', 'user_id']

const operation = z.strictObject({
  op: z.enum(['add', 'replace', 'remove']),
  path: z.string().regex(/^(\/[\w-]+)+$/, String.raw`Value should match the pattern ^(/[\w-]+)+$`),
  value: z.union([z.string(), z.int(), z.boolean()], 'Wrong type. Expected a string or an integer').nullish(),
})
type Operation = z.output<typeof operation>
type Fields = Record<string, unknown>

interface Rules {
  internal?: string[]
  mandatory?: string[]
}

function check({ op, path, value }: Operation, { internal = [], mandatory = [] }: Rules): void {
  const field = path.slice(1)
  if ([...INTERNAL, ...internal].includes(field)) {
    fail(400, `'${path}' is an internal attribute and can not be updated`)
  }
  if (op === 'remove' && mandatory.includes(field)) {
    fail(400, `'${path}' is a mandatory attribute and can not be removed`)
  }
  if (op !== 'remove' && (value ?? null) === null) fail(400, "'add' and 'replace' operations needs value")
}

function refuse(step: Operation, reason: string): never {
  fail(400, `Couldn't apply patch '${JSON.stringify([step])}'. Reason: ${reason}`)
}

function change(fields: Fields, key: string, step: Operation, value: unknown = step.value): Fields {
  if (step.op !== 'add' && !Object.hasOwn(fields, key)) {
    refuse(step, `can't ${step.op} a non-existent object '${key}'`)
  }
  const { [key]: _old, ...others } = fields
  return step.op === 'remove' ? others : { ...fields, [key]: value }
}

function apply(fields: Fields, step: Operation): Fields {
  const { op, path, value } = step
  const [, field = '', key, ...deeper] = path.split('/')
  if (key !== undefined) {
    const inner = labels.safeParse(fields[field]).data
    if (!inner || deeper.length > 0) refuse(step, `${path} is not inside a map`)
    return { ...fields, [field]: change(inner, key, step) }
  }
  if (op === 'add' && !Object.hasOwn(fields, field)) {
    fail(400, `Adding a new attribute ${path} to the root of the resource is not allowed.`)
  }
  if (op === 'add' && fields[field] !== null) {
    fail(400, `The attribute ${path} has existed, please use 'replace' operation instead.`)
  }
  if (op === 'replace' && field === 'labels') {
    return change(fields, field, step, readPythonDict(String(value)) ?? refuse(step, 'invalid syntax'))
  }
  return change(fields, field, step)
}

/** Applies the request's JSON patch to `fields`. A removed field gets the default that `schema` gives it. */
export function patched<T>(call: Call, fields: Fields, schema: z.ZodType<T>, rules: Rules): T {
  const parse = <U>(shape: z.ZodType<U>, input: unknown): U => {
    const { data, error } = shape.safeParse(input)
    const issue = error?.issues[0]
    return data ?? fail(400, issue ? call.service.invalid(issue, input) : 'Invalid patch.')
  }
  const steps = call.body(z.array(z.unknown())).map((step) => parse(operation, step))
  for (const step of steps) check(step, rules)
  return parse(schema, steps.reduce(apply, fields))
}
