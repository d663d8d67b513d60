import { z } from 'zod'

import { keyPairNamed } from '../compute/key-pairs.ts'
import { fail } from '../frame/errors.ts'
import { paginate } from '../frame/paging.ts'
import { ok, type Call } from '../frame/route.ts'
import { withOffset } from '../frame/time.ts'
import { lookUp } from '../network/collection.ts'
import { networks } from '../network/networks.ts'
import { subnets } from '../network/subnets.ts'
import type { Labels, Owned } from './model.ts'

export const text = z
  .string()
  .min(1, 'Value should have a minimum character requirement of 1')
  .max(255)
  .nullable()
  .default(null)
export const flag = z.union([z.boolean(), z.stringbool()])
/** Every value is stored as Python would print it. */
export const labels = z.record(
  z.string(),
  z.union([z.string(), z.number().transform(String), z.boolean().transform((on) => (on ? 'True' : 'False'))]),
)

export const count = (minimum: number) =>
  z
    .union(
      [
        z.int(),
        z
          .string()
          .regex(/^-?\d+$/)
          .transform(Number),
      ],
      'Value should be an integer',
    )
    .pipe(z.number().min(minimum, `Value should be greater or equal to ${minimum}`))

/** Magnum's own ceiling is the cloud's capacity; here each node only costs an address. */
export const nodeCount = (minimum: number) =>
  count(minimum).pipe(z.number().max(200, 'The demo cloud has room for 200 nodes in a group'))

export const links = ({ root }: Call, path: string) => [
  { href: `${root}/v1/${path}`, rel: 'self' },
  { href: `${root}/${path}`, rel: 'bookmark' },
]

export const timestamps = (row: Owned) => ({
  created_at: withOffset(row.createdAt),
  updated_at: withOffset(row.updatedAt),
})

export function byIdOrName<T extends Owned>(rows: T[], noun: string, ident: string, missing = 404): T {
  const [row, ...others] = rows.filter(({ id, name }) => id === ident || name === ident)
  if (others.length > 0)
    fail(409, `Multiple ${noun}s exist with same name. Please use the ${noun} uuid instead.`)
  return row ?? fail(missing, `${noun} ${ident} could not be found.`)
}

export function listReply<T extends Owned>(
  call: Call,
  collection: string,
  rows: T[],
  view: (row: T) => unknown,
  filters: string[] = [],
) {
  const unknown = [...call.query.keys()].find(
    (key) => !['limit', 'marker', 'sort_key', 'sort_dir', ...filters].includes(key),
  )
  if (unknown !== undefined) fail(400, `Unknown argument: "${unknown}"`)
  const page = paginate(call, rows, { badMarker: (id) => fail(404, `Marker ${id} could not be found.`) })
  return ok({ [collection]: page.rows.map(view), next: page.next?.href })
}

/** How labels differ from those they could have inherited. `labels_overridden` holds the parent's values. */
export function labelDifferences(parent: Labels | null, own: Labels) {
  const inherited = Object.entries(parent ?? {})
  return {
    labels_overridden: Object.fromEntries(
      inherited.filter(([key, value]) => key in own && own[key] !== value),
    ),
    labels_added: Object.fromEntries(Object.entries(own).filter(([key]) => !(key in (parent ?? {})))),
    labels_skipped: Object.fromEntries(inherited.filter(([key]) => !(key in own))),
  }
}

interface References {
  flavor_id: string | null
  master_flavor_id: string | null
  fixed_network: string | null
  fixed_subnet: string | null
}

export const goesBy = (ident: string) => (row: { id: string; name: string }) =>
  row.id === ident || row.name === ident

export function checkReferences(call: Call, given: References, keypair: string | null): void {
  const { cloud } = call
  for (const flavor of [given.flavor_id, given.master_flavor_id]) {
    if (flavor && !cloud.flavors.find(goesBy(flavor))) fail(400, `Unable to find flavor ${flavor}.`)
  }
  const { fixed_network: network, fixed_subnet: subnet } = given
  if (network && !cloud.networks.filter(goesBy(network)).some(({ id }) => lookUp(call, networks, id))) {
    fail(400, `Unable to find fixed network ${network}.`)
  }
  if (subnet && !cloud.subnets.filter(goesBy(subnet)).some(({ id }) => lookUp(call, subnets, id))) {
    fail(400, `Unable to find fixed subnet ${subnet}.`)
  }
  if (keypair && !keyPairNamed(cloud, call.userId, keypair)) fail(404, `Unable to find keypair ${keypair}.`)
}
