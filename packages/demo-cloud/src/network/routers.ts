import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { member, ok, route, type Call } from '../frame/route.ts'
import { allocate } from './addresses.ts'
import { badRequest, commonFields, find, newRow, type Collection } from './collection.ts'
import { macFor, rangeOf, toAddress } from './ip.ts'
import type { Port, Router, Subnet } from './model.ts'
import { networks } from './networks.ts'
import { subnets } from './subnets.ts'

export const ROUTER_INTERFACE = 'network:router_interface'

const gatewayInfo = z.object({ network_id: z.string().optional() }).nullish()
const creation = z.object({
  router: z.strictObject({
    ...commonFields,
    admin_state_up: z.literal(true).optional(),
    external_gateway_info: gatewayInfo,
  }),
})
const interfaceRequest = z.strictObject({ subnet_id: z.string() })

const isOn = (port: Port, subnetId: string | undefined) =>
  port.fixed_ips.some((ip) => ip.subnet_id === subnetId)

const interfacesOf = (tables: Tables, routerId: string) =>
  tables.ports.filter((port) => port.device_id === routerId)

/** The router that joins a subnet to an external network. */
export function routerBetween(tables: Tables, subnetId: string, externalId: string): Router | undefined {
  const port = tables.ports.find((row) => row.device_owner === ROUTER_INTERFACE && isOn(row, subnetId))
  const router = tables.routers.get(port?.device_id)
  return router?.gateway?.network_id === externalId ? router : undefined
}

export function plugRouter(tables: Tables, router: Router, subnet: Subnet, id: string, now: number): Port {
  const { gateway, version } = rangeOf(subnet.cidr)
  return tables.ports.put({
    id,
    name: '',
    description: '',
    project_id: router.project_id,
    network_id: subnet.network_id,
    mac_address: macFor(id),
    fixed_ips: allocate(tables, subnet.network_id, [{ ip_address: toAddress(gateway, version) }]),
    security_groups: [],
    device_id: router.id,
    device_owner: ROUTER_INTERFACE,
    madeByNova: false,
    createdAt: now,
  })
}

function gatewayOn(call: Call, network_id: string): Router['gateway'] {
  if (!find(call, networks, network_id)['router:external']) {
    badRequest('router', `Network ${network_id} is not an external network`)
  }
  return { network_id, external_fixed_ips: allocate(call.cloud, network_id, [{}]) }
}

export const routers: Collection<Router> = {
  singular: 'router',
  table: (call) => call.cloud.routers,
  notFound: (id) => fail(404, `Router ${id} could not be found`, 'RouterNotFound'),
  filters: ['name', 'status', 'admin_state_up'],
  view: (_call, { name, gateway }) => ({
    name,
    admin_state_up: true,
    status: 'ACTIVE',
    external_gateway_info: gateway && { ...gateway, enable_snat: true },
    availability_zones: [],
    availability_zone_hints: [],
    routes: [],
    flavor_id: null,
  }),
  create(call) {
    const { router } = call.body(creation)
    const external = router.external_gateway_info?.network_id
    return { ...newRow(call, router), gateway: external ? gatewayOn(call, external) : null }
  },
  beforeDelete({ cloud }, { id }) {
    const ports = interfacesOf(cloud, id).map((port) => port.id)
    if (ports.length > 0)
      fail(409, `Router ${id} has ports still attached: ${ports.join(', ')}`, 'RouterInUse')
  },
}

function interfaceRoute(
  verb: string,
  change: (call: Call, router: Router, subnet: Subnet, present?: Port) => Port,
) {
  return route(`PUT /routers/:id/${verb}_router_interface`, member(`${verb}_router_interface`), (call) => {
    const router = find(call, routers, call.param('id'))
    const subnet = find(call, subnets, call.body(interfaceRequest).subnet_id)
    const port = change(
      call,
      router,
      subnet,
      interfacesOf(call.cloud, router.id).find((row) => isOn(row, subnet.id)),
    )
    return ok({
      id: router.id,
      tenant_id: router.project_id,
      port_id: port.id,
      network_id: subnet.network_id,
      subnet_id: subnet.id,
      subnet_ids: [subnet.id],
    })
  })
}

export const routerInterfaceRoutes = [
  interfaceRoute('add', ({ cloud, now }, router, subnet, present) => {
    if (present) badRequest('router', `Router already has a port on subnet ${subnet.id}`)
    return plugRouter(cloud, router, subnet, randomUUID(), now)
  }),
  interfaceRoute('remove', ({ cloud }, router, subnet, present) => {
    if (!present) {
      fail(
        404,
        `Router ${router.id} has no interface on subnet ${subnet.id}`,
        'RouterInterfaceNotFoundForSubnet',
      )
    }
    if (
      cloud.floatingIps.find(
        (ip) => ip.router_id === router.id && cloud.ports.get(ip.port_id)?.network_id === subnet.network_id,
      )
    ) {
      fail(
        409,
        `Router interface for subnet ${subnet.id} on router ${router.id} cannot be deleted, as it is required by one or more floating IPs.`,
        'RouterInterfaceInUseByFloatingIP',
      )
    }
    cloud.ports.delete(present.id)
    return present
  }),
]
