/** The template functions. What does not exist yet resolves to null, and every function bears with that. */
import { isDeepStrictEqual } from 'node:util'

import { dictOf, dig, isDict, listOf, mapValues, own, refuse, textOf, type Dict } from './values.ts'

export interface Scope {
  parameters: Dict
  files: Record<string, string>
  conditions: Dict
  reference(resource: string): unknown
  attribute(resource: string, path: unknown[]): unknown
}

const UNSERVED =
  /^(Fn::.+|digest|repeat|resource_facade|str_split|str_replace_v?strict|map_merge|map_replace|yaql|filter|make_url|list_concat(_unique)?|contains)$/

function parameter(args: unknown, scope: Scope): unknown {
  const [name, ...path] = listOf(args)
  const value = own(scope.parameters, textOf(name))
  if (value === undefined) refuse(`The Parameter (${textOf(name)}) was not provided.`, 'UserParameterMissing')
  return dig(value, path) ?? ''
}

function attribute(args: unknown, scope: Scope): unknown {
  const [name, ...path] = listOf(args)
  return scope.attribute(textOf(name), path)
}

function join(args: unknown): string {
  const [separator, ...lists] = listOf(args)
  return lists.flatMap(listOf).map(textOf).join(textOf(separator))
}

/** Longer keys go first, and what has been put in is not searched again. */
function replace(args: unknown): string {
  const { template, params } = dictOf(args)
  if (template === undefined || !isDict(params))
    refuse('"str_replace" needs a "template" and a map of "params".')
  const fill = (text: string, [key, ...rest]: string[]): string =>
    key
      ? text
          .split(key)
          .map((part) => fill(part, rest))
          .join(textOf(params[key]))
      : text
  return fill(
    textOf(template),
    Object.keys(params).sort((a, b) => b.length - a.length),
  )
}

const FUNCTIONS: Record<string, (args: unknown, scope: Scope) => unknown> = {
  get_param: parameter,
  get_resource: (name, scope) => scope.reference(textOf(name)),
  get_attr: attribute,
  get_file: (name, { files }) =>
    own(files, textOf(name)) ??
    refuse(`No content found in the "files" section for get_file path: ${textOf(name)}`),
  str_replace: replace,
  list_join: join,
  Ref: (name, scope) => own(scope.parameters, textOf(name)) ?? scope.reference(textOf(name)),
  'Fn::GetAtt': attribute,
  'Fn::Join': join,
}

export function holds(condition: unknown, scope: Scope, trail: string[] = []): boolean {
  if (typeof condition === 'string') {
    if (trail.includes(condition)) refuse(`Circular definition for condition "${condition}"`)
    const named = own(scope.conditions, condition) ?? refuse(`Invalid condition "${condition}"`)
    return holds(named, scope, [...trail, condition])
  }
  const [name, args] = Object.entries(dictOf(condition))[0] ?? []
  const inner = (each: unknown) => holds(each, scope, trail)
  if (name === 'not') return !inner(args)
  if (name === 'and') return listOf(args).every(inner)
  if (name === 'or') return listOf(args).some(inner)
  if (name === 'equals') {
    const [left, right] = listOf(resolve(args, scope))
    return isDeepStrictEqual(left, right)
  }
  const value = resolve(condition, scope)
  return typeof value === 'boolean' ? value : refuse(`Invalid condition "${textOf(condition)}"`)
}

export function resolve(value: unknown, scope: Scope): unknown {
  if (Array.isArray(value)) return value.map((each) => resolve(each, scope))
  if (!isDict(value)) return value ?? null
  const [name, ...others] = Object.keys(value)
  if (name !== undefined && others.length === 0) {
    if (name === 'if') {
      const [condition, then, otherwise] = listOf(value.if)
      return resolve(holds(condition, scope) ? then : otherwise, scope)
    }
    const apply = own(FUNCTIONS, name)
    if (apply) return apply(resolve(value[name], scope), scope)
    if (UNSERVED.test(name)) refuse(`The demo cloud does not know the function ${name}.`)
  }
  return mapValues(value, (each) => resolve(each, scope))
}
