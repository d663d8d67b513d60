import { OpenStackError } from '@sextant/openstack'
import { type Field, nestedFields } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import { type Context, isAdmin } from '../context.ts'
import { driverOf } from '../drivers/registry.ts'
import { Finder } from '../planner/finder.ts'
import { usesIn } from '../planner/references.ts'
import type { Stated } from './present.ts'

type Target = { id: string; name: string; unique?: boolean } | null

/** For an administrator, the provider looks for these names in every project. */
const SOUGHT_EVERYWHERE = ['network', 'image']

/** The kinds that these fields can refer to by name in place of an id. */
function nameable(fields: Field[]): string[] {
  return fields.flatMap(({ name, ref, shape }) => [
    ...(ref && fields.some(({ nameOf }) => nameOf === name) ? [ref.kind] : []),
    ...nameable(nestedFields(shape)),
  ])
}

/** What the resources refer to, keyed `kind:value`. Null for nothing, and left out where the cloud will not tell. */
export async function readTargets(ctx: Context, resources: Stated[]): Promise<Record<string, Target>> {
  const finder = new Finder(ctx)
  const fieldsOf = (kind: string) => driverOf(kind).kind.inputFields
  const byName = new Set(
    [...new Set(resources.map(({ kind }) => kind))].flatMap((kind) => nameable(fieldsOf(kind))),
  )
  const here = new Map(
    resources.flatMap(({ kind, id, name }) => (id ? [[`${kind}:${id}`, { id, name }] as const] : [])),
  )
  const uses = new Map(
    resources
      .flatMap(({ kind, inputs }) => usesIn(fieldsOf(kind), inputs))
      .flatMap(({ kind, value }) =>
        typeof value === 'string' && value ? [[`${kind.name}:${value}`, { kind, value }] as const] : [],
      ),
  )
  const entries = await mapInBatches(
    [...uses],
    async ([key, { kind, value }]): Promise<[string, Target][]> => {
      try {
        const known = here.get(key)
        const [match, rival] = known ? [known] : await finder.match(kind, value, 'id')
        if (rival) return []
        if (!match) {
          const isToBeMade = resources.some((each) => each.kind === kind.name && each.name === value)
          return isToBeMade ? [] : [[key, null]]
        }
        const { id, name } = match
        if (!byName.has(kind.name)) return [[key, { id, name }]]
        const isOpenToRivals = isAdmin(ctx) && SOUGHT_EVERYWHERE.includes(kind.name)
        const namesakes = name && !isOpenToRivals ? await finder.match(kind, name, 'name') : []
        return [[key, { id, name, unique: namesakes.length === 1 && namesakes[0]?.id === id }]]
      } catch (error) {
        if (!(error instanceof OpenStackError)) throw error
        return []
      }
    },
  )
  return Object.fromEntries(entries.flat())
}
