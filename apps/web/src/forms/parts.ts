/** A form makes one plan, of one change or several. */
import type { ChangeRequest, FieldError, Inputs, Kind, Operation, Resource } from '@sextant/resources'
import { type FieldErrors, set } from 'react-hook-form'

import { mapRefs } from '../plan/refs.ts'
import { blankForm, controlAt, readForm } from './values.ts'

/** One change, and the control that answers for each path in its inputs. */
export interface Part {
  change: ChangeRequest
  controlAt: (path: string) => string | undefined
}

/** What a form's values ask for. Each error's path is a control. */
export interface Reading {
  parts: Part[]
  errors: FieldError[]
}

export function onControls(errors: FieldError[], find: Part['controlAt']): FieldError[] {
  return errors.map(({ path, message }) => ({ path: find(path) ?? '', message }))
}

/** Reads the form of one resource: a new one, or an edit of `resource` that began with `initial`. */
export function readResource(kind: Kind, values: Inputs, resource?: Resource, initial?: Inputs): Reading {
  const { inputs, errors } = readForm(kind, values, initial)
  const seen = Object.entries(resource?.shared ?? {}).filter(([name]) => name in inputs)
  const change: ChangeRequest = resource
    ? { action: 'update', kind: kind.name, id: resource.id, inputs, seen: Object.fromEntries(seen) }
    : { action: 'create', kind: kind.name, inputs }
  const find = (path: string) => controlAt(kind.inputFields, path)
  return { parts: [{ change, controlAt: find }], errors: onControls(errors, find) }
}

/** One new resource among several, from the few values that the form has for it. */
export function readCreate(key: string, kind: Kind, given: Inputs, find: Part['controlAt']): Reading {
  const { inputs, errors } = readForm(kind, { ...blankForm(kind), ...given })
  const change: ChangeRequest = { key, action: 'create', kind: kind.name, inputs }
  return { parts: [{ change, controlAt: find }], errors: onControls(errors, find) }
}

export type Made = Operation['results'][number]

/** What an operation made in full, although it may have failed later. */
export function finishedBy({ results, steps }: Operation): Made[] {
  return results.filter(({ key }) => steps.every((step) => step.key !== key || step.status === 'succeeded'))
}

/** Leaves out what earlier attempts made, and refers to it by id. */
export function withoutMade({ parts, errors }: Reading, made: Made[]): Reading {
  const ids = new Map(made.map(({ key, id }) => [key, id]))
  const left = parts
    .filter(({ change }) => !ids.has(change.key ?? ''))
    .map((part) => {
      const inputs = mapRefs(part.change.inputs, (ref) => ids.get(ref.$ref) ?? ref) as Inputs
      return { ...part, change: { ...part.change, inputs } }
    })
  return { parts: left, errors }
}

/** The server's errors, whose paths start at the plan's request. */
export function fromServer(parts: Part[], errors: FieldError[] = []): FieldError[] {
  return onControls(errors, (path) => {
    const [, index = 0, within = path] = /^changes\.(\d+)\.inputs\.(.*)/s.exec(path) ?? []
    return parts[Number(index)]?.controlAt(within)
  })
}

export function placeErrors(errors: FieldError[]): { placed: FieldErrors; stray: string[] } {
  const placed: FieldErrors = {}
  // Reversed, so that a control's first error is the one that stays.
  for (const { path, message } of errors.toReversed()) if (path) set(placed, path, { type: 'check', message })
  return { placed, stray: [...new Set(errors.flatMap(({ path, message }) => (path ? [] : message)))] }
}
