/**
 * Reads the instances on screen again in few calls, since tags and floating IPs do not move `updated`.
 * Nova filters by a regular expression for the name, but on MySQL it escapes every `|`. So a pattern lists
 * the characters that may stand in each place, and a group is split if that matches many other instances.
 */
import { type Row, withFloatingIps } from '@sextant/resources'

import { type Context, nova } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { findInstance, type Instance, isGone, serverSchema, toLives } from './read.ts'

/** How many instances one call may bring. */
const MOST = 80
/** Past this, and past the first character outside ASCII, on which databases differ, a name is not looked at. */
const LONGEST = 60

function anyOf(characters: string[]): string {
  const distinct = [...new Set(characters)].sort((a, b) => Number(a === '-') - Number(b === '-'))
  if (distinct.some((each) => !/[\w -]/.test(each))) return '.'
  return distinct.length === 1 ? distinct.join('') : `[${distinct.join('')}]`
}

/** Matches each of the names, and as few others as it can. */
export function patternFor(names: string[]): string {
  const plain = names.map((name) => /^[ -~]*/.exec(name.slice(0, LONGEST))?.[0] ?? '')
  const cuts = plain.filter((each, index) => each !== names[index]).map(({ length }) => length)
  const end = Math.min(Math.max(...plain.map(({ length }) => length)), ...cuts)
  let pattern = ''
  for (let place = end - 1; place >= 0; place -= 1) {
    pattern = anyOf(plain.flatMap((name) => name[place] ?? [])) + pattern
    if (plain.some(({ length }) => length === place)) pattern = `(${pattern})?`
  }
  return `^${pattern}${cuts.length > 0 ? '' : '$'}`
}

async function readMatching(ctx: Context, name?: string): Promise<Live<Instance>[]> {
  const call = { key: 'servers', schema: serverSchema, query: { name }, limit: MOST }
  // One page only: instances that we do not know of yet may match too, and `changes` brings those.
  for await (const { items } of nova(ctx).pages('/servers/detail', call))
    return toLives(
      ctx,
      items.filter((server) => !isGone(server)),
    )
  return []
}

type Recheck = (ctx: Context) => Promise<Live<Instance>[]>

/** `all` is what the pattern `wider` matches, and so holds all that a part of its group can. */
function inGroups(shown: Row[], all: Row[], wider?: string): Recheck[] {
  const [first] = shown
  if (!first) return []
  const pattern = patternFor(shown.map(({ name }) => name))
  const matcher = new RegExp(pattern, 'is')
  const matching = pattern === wider ? all : all.filter(({ name }) => matcher.test(name))
  if (matching.length <= Math.min(MOST, shown.length * 2 + 10)) return [(ctx) => readMatching(ctx, pattern)]
  if (shown.length === 1) return [async (ctx) => [(await findInstance(ctx, first.id)) ?? []].flat()]
  const half = shown.length >> 1
  return [shown.slice(0, half), shown.slice(half)].flatMap((group) => inGroups(group, matching, pattern))
}

export function rechecks(shown: Row[], all: Row[]): Recheck[] {
  if (shown.length > 0 && shown.length === all.length && all.length <= MOST)
    return [(ctx) => readMatching(ctx)]
  return inGroups(
    shown.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name))),
    all,
  )
}

export function amendAddresses(associations: Row[]): (row: Row) => Row {
  const byInstance = new Map<unknown, Row[]>()
  for (const each of associations)
    byInstance.set(each.instanceId, [...(byInstance.get(each.instanceId) ?? []), each])
  return (row) => {
    const addresses = withFloatingIps(row.addresses, byInstance.get(row.id) ?? [])
    return addresses === row.addresses ? row : { ...row, addresses }
  }
}
