import { STATUS_CODES } from 'node:http'

import { serversOn } from '../compute/hosts.ts'
import type { Host, Server } from '../compute/model.ts'
import { fail } from '../frame/errors.ts'
import { admin, type Call, ok, route } from '../frame/route.ts'
import type { Service } from '../frame/service.ts'
import { policyRefusal, schemaRefusal } from '../frame/wording.ts'

const inventory = (total: number, reserved: number, allocation_ratio: number) => ({
  total,
  reserved,
  allocation_ratio,
  min_unit: 1,
  max_unit: total,
  step_size: 1,
})

const INVENTORIES = {
  VCPU: inventory(32, 2, 4),
  MEMORY_MB: inventory(393_216, 8192, 1),
  DISK_GB: inventory(3576, 50, 1),
}

function providerOf(call: Call): Host {
  const id = call.param('id')
  return (
    call.cloud.hosts.find(({ nodeId }) => nodeId === id) ??
    fail(404, `No resource provider with uuid ${id} found`)
  )
}

function usagesOf(servers: Server[]) {
  const sum = (of: (server: Server) => number) => servers.reduce((total, server) => total + of(server), 0)
  return {
    VCPU: sum(({ flavor }) => flavor.vcpus),
    MEMORY_MB: sum(({ flavor }) => flavor.ram),
    DISK_GB: sum(
      ({ flavor, imageId }) => (imageId ? flavor.disk : 0) + flavor.ephemeral + Math.ceil(flavor.swap / 1024),
    ),
  }
}

export const placement: Service = {
  type: 'placement',
  name: 'placement',
  prefix: '/placement',
  endpoint: () => '',
  routes: [
    route(
      'GET /resource_providers/:id/inventories',
      admin('placement:resource_providers:inventories:list'),
      (call) => {
        providerOf(call)
        return ok({ inventories: INVENTORIES })
      },
    ),
    route('GET /resource_providers/:id/usages', admin('placement:resource_providers:usages'), (call) =>
      ok({ usages: usagesOf(serversOn(call.cloud, providerOf(call))) }),
    ),
  ],
  errorBody: ({ status, message }) => ({
    errors: [{ status, title: STATUS_CODES[status], detail: message }],
  }),
  forbidden: policyRefusal,
  invalid: schemaRefusal,
}
