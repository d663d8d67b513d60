/** A form makes one plan, of one change or several. */
import type { ChangeRequest, FieldError, Inputs, Kind, Resource } from '@sextant/resources'
import { type FieldErrors, set } from 'react-hook-form'

import { controlAt, readForm } from './values.ts'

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
