import { fail } from '../frame/errors.ts'
import { linkedList, paginate } from '../frame/paging.ts'
import { anyToken, ok, route, type Call } from '../frame/route.ts'
import type { Image } from '../image/model.ts'
import { links } from './common.ts'
import type { Flavor } from './model.ts'
import { regexFilter, refuseUnknownKeys } from './query.ts'

const QUERY_KEYS = ['limit', 'marker', 'is_public', 'minRam', 'minDisk', 'sort_key', 'sort_dir']
const GIB = 2 ** 30

export const findFlavor = (call: Call, id: string, status: 400 | 404): Flavor =>
  call.cloud.flavors.get(id) ?? fail(status, `Flavor ${id} could not be found.`)

export function checkFlavorFits(flavor: Flavor, needs: Pick<Image, 'min_disk' | 'min_ram'>): void {
  if (flavor.ram < needs.min_ram) fail(400, "Flavor's memory is too small for requested image.")
  if (flavor.disk < needs.min_disk) {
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
  swap: call.version >= 75 ? 0 : '',
  'OS-FLV-EXT-DATA:ephemeral': 0,
  'os-flavor-access:is_public': true,
  ...(call.version < 102 && { 'OS-FLV-DISABLED:disabled': false, rxtx_factor: 1 }),
  ...(call.version >= 61 && { extra_specs: flavor.extraSpecs }),
})

function floor(call: Call, key: string): number {
  const text = call.query.get(key) ?? '0'
  return /^\d+$/.test(text) ? Number(text) : fail(400, `Invalid ${key} filter [${text}]`)
}

const list = (view: (call: Call, flavor: Flavor) => unknown) => (call: Call) => {
  refuseUnknownKeys(call, call.version >= 102 ? [...QUERY_KEYS, 'name'] : QUERY_KEYS)
  const [minRam, minDisk] = [floor(call, 'minRam'), floor(call, 'minDisk')]
  const name = call.version >= 102 ? regexFilter(call, 'name') : undefined
  const onlyPrivate = call.isAdmin && call.query.get('is_public')?.toLowerCase() === 'false'
  const page = paginate(call, call.cloud.flavors.all(), {
    where: (flavor) =>
      !onlyPrivate && flavor.ram >= minRam && flavor.disk >= minDisk && (name?.test(flavor.name) ?? true),
    badMarker: (id) => fail(400, `marker [${id}] not found`),
  })
  return ok(linkedList('flavors', page, (flavor) => view(call, flavor)))
}

export const flavorRoutes = [
  route('GET /flavors', anyToken, list(summary)),
  route('GET /flavors/detail', anyToken, list(detail)),
  route('GET /flavors/:id', anyToken, (call) =>
    ok({ flavor: detail(call, findFlavor(call, call.param('id'), 404)) }),
  ),
  route('GET /flavors/:id/os-extra_specs', anyToken, (call) =>
    ok({ extra_specs: findFlavor(call, call.param('id'), 404).extraSpecs }),
  ),
]
