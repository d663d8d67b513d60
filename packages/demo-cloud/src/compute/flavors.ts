import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { linkedList, paginate } from '../frame/paging.ts'
import { anyToken, ok, route, since, type Call } from '../frame/route.ts'
import type { Image } from '../image/model.ts'
import { description, displayName, fieldIf, integerFrom, links, looseBoolean, policy } from './common.ts'
import type { Flavor } from './model.ts'
import { regexFilter, refuseUnknownKeys } from './query.ts'

const QUERY_KEYS = ['limit', 'marker', 'is_public', 'minRam', 'minDisk', 'sort_key', 'sort_dir']
const GIB = 2 ** 30

const isOffered = (call: Call, flavor: Flavor) =>
  flavor.isPublic || flavor.projectIds.includes(call.projectId)

export function findFlavor(call: Call, id: string, status: 400 | 404): Flavor {
  const flavor = call.cloud.flavors.get(id)
  return flavor && (call.isAdmin || isOffered(call, flavor))
    ? flavor
    : fail(status, `Flavor ${id} could not be found.`)
}

export const flavorInPath = (call: Call): Flavor => findFlavor(call, call.param('id'), 404)

export function checkFlavorFits(flavor: Flavor, needs: Pick<Image, 'min_disk' | 'min_ram'>): void {
  if (flavor.ram < needs.min_ram) fail(400, "Flavor's memory is too small for requested image.")
  if (flavor.disk > 0 && flavor.disk < needs.min_disk) {
    fail(
      400,
      `Flavor's disk is smaller than the minimum size specified in image metadata. Flavor disk is ${flavor.disk * GIB} bytes, minimum size is ${needs.min_disk * GIB} bytes.`,
    )
  }
}

const summary = (call: Call, flavor: Flavor) => ({
  id: flavor.id,
  name: flavor.name,
  links: links(call, `flavors/${flavor.id}`),
  ...(call.version >= 55 && { description: flavor.description }),
})

const detail = (call: Call, flavor: Flavor) => ({
  ...summary(call, flavor),
  ram: flavor.ram,
  disk: flavor.disk,
  vcpus: flavor.vcpus,
  swap: flavor.swap === 0 && call.version < 75 ? '' : flavor.swap,
  'OS-FLV-EXT-DATA:ephemeral': flavor.ephemeral,
  'os-flavor-access:is_public': flavor.isPublic,
  ...(call.version < 102 && { 'OS-FLV-DISABLED:disabled': false, rxtx_factor: flavor.rxtxFactor }),
  ...(call.version >= 61 && { extra_specs: flavor.extraSpecs }),
})

function floor(call: Call, key: string): number {
  const text = call.query.get(key) ?? '0'
  return /^\d+$/.test(text) ? Number(text) : fail(400, `Invalid ${key} filter [${text}]`)
}

/** Unless an admin asks for more, the list holds what the project may use. */
function visibilityFilter(call: Call): (flavor: Flavor) => boolean {
  const asked = (call.isAdmin && call.query.get('is_public')) || 'true'
  if (asked.toLowerCase() === 'none') return () => true
  const isPublic = looseBoolean.safeParse(asked).data ?? fail(400, `Invalid is_public filter [${asked}]`)
  return (flavor) => (isPublic ? isOffered(call, flavor) : !flavor.isPublic)
}

const list = (view: (call: Call, flavor: Flavor) => unknown) => (call: Call) => {
  refuseUnknownKeys(call, call.version >= 102 ? [...QUERY_KEYS, 'name'] : QUERY_KEYS)
  const [minRam, minDisk] = [floor(call, 'minRam'), floor(call, 'minDisk')]
  const name = call.version >= 102 ? regexFilter(call, 'name') : undefined
  const listed = visibilityFilter(call)
  const page = paginate(call, call.cloud.flavors.all(), {
    where: (flavor) =>
      listed(flavor) && flavor.ram >= minRam && flavor.disk >= minDisk && (name?.test(flavor.name) ?? true),
    badMarker: (id) => fail(400, `marker [${id}] not found`),
  })
  return ok(linkedList('flavors', page, (flavor) => view(call, flavor)))
}

const creation = (version: number) =>
  z.strictObject({
    flavor: z.strictObject({
      id: z.union([z.string().regex(/^(?! )[a-zA-Z0-9. _-]{1,255}(?<! )$/), z.int()]).nullish(),
      name: displayName,
      ram: integerFrom(1),
      vcpus: integerFrom(1),
      disk: integerFrom(0),
      swap: integerFrom(0).default(0),
      'OS-FLV-EXT-DATA:ephemeral': integerFrom(0).default(0),
      'os-flavor-access:is_public': looseBoolean.default(true),
      rxtx_factor: fieldIf(version < 102, 'rxtx_factor', z.coerce.number().positive()),
      description: fieldIf(version >= 55, 'description', description),
    }),
  })

function create(call: Call) {
  const { flavors } = call.cloud
  const given = call.body(creation(call.version)).flavor
  const { name, ram, vcpus, disk, swap } = given
  const id = String(given.id ?? randomUUID())
  if (flavors.find((other) => other.name.toLowerCase() === name.toLowerCase()))
    fail(409, `Flavor with name ${name} already exists.`)
  if (flavors.get(id)) fail(409, `Flavor with ID ${id} already exists.`)
  const flavor = flavors.put({
    id,
    name,
    ram,
    vcpus,
    disk,
    swap,
    ephemeral: given['OS-FLV-EXT-DATA:ephemeral'],
    isPublic: given['os-flavor-access:is_public'],
    rxtxFactor: given.rxtx_factor ?? 1,
    description: given.description ?? null,
    projectIds: [],
    extraSpecs: {},
  })
  return ok({ flavor: detail(call, flavor) })
}

export const flavorRoutes = [
  route('GET /flavors', anyToken, list(summary)),
  route('GET /flavors/detail', anyToken, list(detail)),
  route('GET /flavors/:id', anyToken, (call) => ok({ flavor: detail(call, flavorInPath(call)) })),
  route('POST /flavors', policy.admin('os-flavor-manage:create'), create),
  ...since(
    55,
    route('PUT /flavors/:id', policy.admin('os-flavor-manage:update'), (call) => {
      const { flavor } = call.body(z.strictObject({ flavor: z.strictObject({ description }) }))
      return ok({ flavor: detail(call, call.cloud.flavors.update(flavorInPath(call).id, flavor)) })
    }),
  ),
  route('DELETE /flavors/:id', policy.admin('os-flavor-manage:delete'), (call) => {
    call.cloud.flavors.delete(flavorInPath(call).id)
    return { status: 202 }
  }),
]
