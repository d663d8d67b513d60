/** Everything about a plan's changes that can be checked without asking the cloud. */
import {
  capitalize,
  type ChangeOptions,
  type ChangeRequest,
  type Checked,
  checkInputs,
  checkPatch,
  type FieldError,
  type Inputs,
  isRef,
  isSecret,
  type Ref,
} from '@sextant/resources'

import type { Context } from '../context.ts'
import type { Driver, Manager } from '../driver.ts'
import { findDriver } from '../drivers/registry.ts'
import { invalid } from '../problem.ts'
import type { Intent } from '../store.ts'
import { pick } from '../tracking.ts'
import { type Use, usesIn } from './references.ts'

export interface CheckedRequest {
  key: string
  /** Where it is in the request's body. */
  path: string
  action: ChangeRequest['action']
  driver: Driver & { manage: Manager }
  /** Empty for a create. */
  id: string
  inputs: Inputs
  seen?: Inputs
  replace?: boolean
  options: ChangeOptions
  refs: (Use & { value: Ref })[]
  /** The keys of the changes that must finish first. */
  after: string[]
  intent: Intent
}

/** The keys of the changes whose outputs fill its holes. */
export function sourcesOf({ holes = [] }: Intent): string[] {
  return holes.flatMap(({ parts }) => parts.flatMap((part) => (typeof part === 'string' ? [] : part.key)))
}

/** Inputs that have holes pass as they are, and come back here when those are filled. */
export function checkOne(
  ctx: Context,
  request: Intent,
  path: string,
  key: string,
): CheckedRequest | FieldError[] {
  const blame = (field: string, message: string) => [{ path: `${path}.${field}`, message }]
  const { action, id, inputs: raw = {} } = request
  const driver = findDriver(request.kind)
  if (!driver) return blame('kind', `There is no kind named ${request.kind}.`)
  const { kind, manage } = driver
  if (!manage) return blame('kind', `Sextant lists ${kind.plural}, but does not change them.`)
  if (action === 'create' && id) return blame('id', 'The cloud chooses the id of a new resource.')
  if (action !== 'create' && !id) return blame('id', `Name the ${kind.label} to ${action}.`)
  if ((action === 'delete' || action === 'forget') && Object.keys(raw).length > 0)
    return blame('inputs', `To ${action} takes no inputs.`)

  const extra = (['seen', 'replace', 'options'] as const).find((name) => request[name])
  if (extra && action !== 'update') return blame(extra, 'Only an update takes this.')

  const { options = {} } = request
  const foreign = Object.keys(options).find((name) => !kind.options?.some((each) => each === name))
  if (foreign) return blame(`options.${foreign}`, `${capitalize(kind.plural)} do not take this.`)

  if (request.replace && !manage.replacesOnRequest)
    return blame('replace', `${capitalize(kind.plural)} are replaced only when a field needs it.`)

  // A secret that comes back as it was read is simply not being changed.
  const changing = pick(raw, (name) => !isSecret(raw[name]))
  const check = () => (action === 'create' ? checkInputs(kind, raw) : checkPatch(kind, changing))
  const { inputs, errors }: Checked = request.holes?.length ? { inputs: raw } : check()
  if (errors) return errors.flatMap((error) => blame(`inputs.${error.path}`, error.message))
  const { region } = ctx.scope
  if (typeof inputs.region === 'string' && inputs.region.toLowerCase() !== region.toLowerCase()) {
    return blame('inputs.region', `This plan is for the region ${region}, not ${inputs.region}.`)
  }
  const refs = usesIn(kind.inputFields, inputs).filter((use): use is Use & { value: Ref } => isRef(use.value))
  const after = [...refs.map((use) => use.value.$ref), ...sourcesOf(request), ...(request.after ?? [])]
  return {
    key,
    path,
    action,
    driver: { ...driver, manage },
    id: id ?? '',
    seen: request.seen,
    replace: request.replace,
    options,
    inputs: pick(inputs, (name) => name !== 'region'),
    refs,
    after: [...new Set(after)],
    intent: request,
  }
}

/** Whether the change `from` waits, however indirectly, for the change `to`. */
export function waitsFor(from: string, to: string, after: (key: string) => string[]): boolean {
  const reached = new Set(after(from))
  // A set's iterator also visits what is added on the way.
  for (const key of reached) for (const next of after(key)) reached.add(next)
  return reached.has(to)
}

function checkRef(
  from: CheckedRequest,
  { kind, value }: Use & { value: Ref },
  byKey: Map<string, CheckedRequest>,
): string | undefined {
  const to = byKey.get(value.$ref)
  if (!to) return `No change in this plan has the key ${value.$ref}.`
  const other = to.driver.kind
  if (to.action === 'delete')
    return `The change ${to.key} deletes its ${other.label}, so nothing can refer to it.`
  if (value.output === 'id' || value.output === 'name') {
    if (other !== kind)
      return `The change ${to.key} is about the kind ${other.name}, and this field takes the kind ${kind.name}.`
  } else if (
    ![...other.outputFields, ...other.inputFields].some(
      (each) => each.name === value.output && each.shape.type === 'string' && !each.secret,
    )
  ) {
    return `The kind ${other.name} has no text output named ${value.output}.`
  }
  const after = (key: string) => byKey.get(key)?.after ?? []
  return to === from || waitsFor(to.key, from.key, after)
    ? `The changes ${from.key} and ${to.key} each wait for the other.`
    : undefined
}

export function checkRequests(ctx: Context, requests: Intent[]): CheckedRequest[] {
  const results = requests.map((request, index) =>
    checkOne(ctx, request, `changes.${index}`, request.key ?? String(index)),
  )
  const errors = results.filter((result) => Array.isArray(result)).flat()
  const checked = results.flatMap((result) => (Array.isArray(result) ? [] : [result]))
  if (errors.length > 0) throw invalid(...errors)

  const byKey = new Map<string, CheckedRequest>()
  const resources = new Set<string>()
  for (const request of checked) {
    const resource = `${request.driver.kind.name}:${request.id}`
    if (byKey.has(request.key))
      errors.push({ path: `${request.path}.key`, message: `Another change has the key ${request.key}.` })
    if (request.id && resources.has(resource))
      errors.push({
        path: `${request.path}.id`,
        message: 'Another change in this plan is about the same resource.',
      })
    byKey.set(request.key, request)
    resources.add(resource)
  }
  for (const request of checked) {
    for (const use of request.refs) {
      const message = checkRef(request, use, byKey)
      if (message) errors.push({ path: `${request.path}.inputs.${use.path}`, message })
    }
  }
  if (errors.length > 0) throw invalid(...errors)
  return checked
}
