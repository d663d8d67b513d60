import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { anyToken, ok, route, type Call } from '../frame/route.ts'
import { metadata, policy } from './common.ts'
import { flavorInPath } from './flavors.ts'

const PATH = '/flavors/:id/os-extra_specs'
const specs = z.record(metadata.keyType, z.union([z.string().max(255), z.number()]))

/** The commonest of the keys whose values Nova checks from 2.86. */
const CHOICES = new Map([
  ['hw:cpu_policy', ['dedicated', 'shared', 'mixed']],
  ['hw:cpu_thread_policy', ['prefer', 'isolate', 'require']],
  ['hw:emulator_threads_policy', ['isolate', 'share']],
  ['hw:watchdog_action', ['none', 'pause', 'poweroff', 'reset', 'disabled']],
])
const WHOLE_NUMBERS = /^(hw:(numa_nodes|cpu_(max_)?(sockets|cores|threads))|quota:.+|resources\d*:.+)$/

function store(call: Call, given: z.infer<typeof specs>): void {
  const flavor = flavorInPath(call)
  const texts = Object.entries(given).map(([key, value]) => [key, String(value)] as const)
  for (const [key, value] of call.version >= 86 ? texts : []) {
    const choices = CHOICES.get(key)
    if (choices && !choices.includes(value))
      fail(400, `Validation failed; '${value}' is not one of: ${choices.join(', ')}.`)
    if (WHOLE_NUMBERS.test(key) && !/^\d+$/.test(value))
      fail(400, `Validation failed; '${value}' is not a valid integer value.`)
  }
  call.cloud.flavors.update(flavor.id, { extraSpecs: { ...flavor.extraSpecs, ...Object.fromEntries(texts) } })
}

function specInPath(call: Call) {
  const [{ id, extraSpecs }, key] = [flavorInPath(call), call.param('key')]
  if (!Object.hasOwn(extraSpecs, key)) fail(404, `Flavor ${id} has no extra specs with key ${key}.`)
  const { [key]: value, ...others } = extraSpecs
  return { id, spec: { [key]: value }, others }
}

export const flavorExtraSpecRoutes = [
  route(`GET ${PATH}`, anyToken, (call) => ok({ extra_specs: flavorInPath(call).extraSpecs })),
  route(`POST ${PATH}`, policy.admin('os-flavor-extra-specs:create'), (call) => {
    const body = call.body(z.strictObject({ extra_specs: specs }))
    store(call, body.extra_specs)
    return ok(body)
  }),
  route(`GET ${PATH}/:key`, anyToken, (call) => ok(specInPath(call).spec)),
  route(`PUT ${PATH}/:key`, policy.admin('os-flavor-extra-specs:update'), (call) => {
    const body = call.body(specs)
    if (Object.keys(body).join() !== call.param('key')) fail(400, 'Request body and URI mismatch')
    store(call, body)
    return ok(body)
  }),
  route(`DELETE ${PATH}/:key`, policy.admin('os-flavor-extra-specs:delete'), (call) => {
    const { id, others } = specInPath(call)
    call.cloud.flavors.update(id, { extraSpecs: others })
    return { status: 200 }
  }),
]
