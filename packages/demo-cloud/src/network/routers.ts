import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { admin, enforce, member, ok, reaches, route, type Call } from '../frame/route.ts'
import { allocate } from './addresses.ts'
import { badRequest, commonFields, find, labels, newRow, type Collection } from './collection.ts'
import { gatewayOf, macFor, overlap } from './ip.ts'
import type { Port, Router, Subnet } from './model.ts'
import { networks } from './networks.ts'
import { subnets } from './subnets.ts'

export const ROUTER_INTERFACE = 'network:router_interface'

const gatewayInfo = z
  .object({ network_id: z.string().optional(), enable_snat: z.boolean().optional() })
  .nullable()
const settings = z
  .strictObject({ ...labels, admin_state_up: z.boolean(), external_gateway_info: gatewayInfo })
  .partial()
const creation = z.object({ router: settings.extend(commonFields) })
const edit = z.object({ router: settings })
const interfaceRequest = z.strictObject({ subnet_id: z.string(), port_id: z.string() }).partial()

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
  const gateway =
    gatewayOf(subnet) ?? badRequest('router', 'Subnet for router interface must have a gateway IP')
  return tables.ports.put({
    id,
    name: '',
    description: '',
    project_id: router.project_id,
    network_id: subnet.network_id,
    mac_address: macFor(id),
    fixed_ips: allocate(tables, subnet.network_id, [{ ip_address: gateway }]),
    security_groups: [],
    port_security_enabled: false,
    device_id: router.id,
    device_owner: ROUTER_INTERFACE,
    madeByNova: false,
    createdAt: now,
  })
}

function gatewayOn(call: Call, info: z.infer<typeof gatewayInfo> = null, router?: Router): Router['gateway'] {
  const { network_id, enable_snat } = info ?? {}
  if (enable_snat !== undefined)
    enforce(call, admin(`${router ? 'update' : 'create'}_router:external_gateway_info:enable_snat`))
  if (router?.gateway && router.gateway.network_id === network_id) return { ...router.gateway, enable_snat }
  if (router && call.cloud.floatingIps.find((ip) => ip.router_id === router.id)) {
    fail(
      409,
      `Gateway cannot be updated for router ${router.id}, since a gateway to external network ${router.gateway?.network_id} is required by one or more floating IPs.`,
      'RouterExternalGatewayInUseByFloatingIp',
    )
  }
  if (!network_id) return null
  if (!find(call, networks, network_id)['router:external']) {
    badRequest('router', `Network ${network_id} is not an external network`)
  }
  return { network_id, enable_snat, external_fixed_ips: allocate(call.cloud, network_id, [{}]) }
}

export const routers: Collection<Router> = {
  singular: 'router',
  table: (call) => call.cloud.routers,
  notFound: (id) => fail(404, `Router ${id} could not be found`, 'RouterNotFound'),
  filters: ['name', 'status', 'admin_state_up'],
  view: (_call, { name, gateway, admin_state_up = true }) => ({
    name,
    admin_state_up,
    status: 'ACTIVE',
    external_gateway_info: gateway && { ...gateway, enable_snat: gateway.enable_snat ?? true },
    availability_zones: [],
    availability_zone_hints: [],
    routes: [],
    flavor_id: null,
  }),
  create(call) {
    const { router } = call.body(creation)
    const gateway = gatewayOn(call, router.external_gateway_info)
    return { ...newRow(call, router), admin_state_up: router.admin_state_up, gateway }
  },
  update(call, row) {
    const { external_gateway_info: info, ...rest } = call.body(edit).router
    return { ...row, ...rest, gateway: info === undefined ? row.gateway : gatewayOn(call, info, row) }
  },
  beforeDelete({ cloud }, { id }) {
    const ports = interfacesOf(cloud, id).map((port) => port.id)
    if (ports.length > 0)
      fail(409, `Router ${id} has ports still attached: ${ports.join(', ')}`, 'RouterInUse')
  },
}

function interfaceRoute(
  verb: string,
  change: (call: Call, router: Router, subnet: Subnet, present?: Port, given?: Port) => Port,
) {
  return route(`PUT /routers/:id/${verb}_router_interface`, member(`${verb}_router_interface`), (call) => {
    const router = find(call, routers, call.param('id'))
    const { subnet_id, port_id } = call.body(interfaceRequest)
    const given = call.cloud.ports.get(port_id)
    if (port_id && !(given && reaches(call, given.project_id)))
      fail(404, `Port ${port_id} could not be found.`, 'PortNotFound')
    const subnetId =
      subnet_id ??
      given?.fixed_ips[0]?.subnet_id ??
      badRequest('router', 'Either subnet_id or port_id must be specified')
    const subnet = find(call, subnets, subnetId)
    const port = change(
      call,
      router,
      subnet,
      interfacesOf(call.cloud, router.id).find((row) => isOn(row, subnet.id)),
      given,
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
  interfaceRoute('add', ({ cloud, now }, router, subnet, present, given) => {
    if (given?.device_id)
      fail(
        409,
        `Unable to complete operation on port ${given.id} for network ${given.network_id}. Port already has an attached device ${given.device_id}.`,
        'PortInUse',
      )
    if (present) badRequest('router', `Router already has a port on subnet ${subnet.id}`)
    const rival = interfacesOf(cloud, router.id)
      .flatMap((port) => port.fixed_ips.flatMap((ip) => cloud.subnets.get(ip.subnet_id) ?? []))
      .find(({ cidr }) => overlap(cidr, subnet.cidr))
    if (rival)
      badRequest(
        'router',
        `Cidr ${subnet.cidr} of subnet ${subnet.id} overlaps with cidr ${rival.cidr} of subnet ${rival.id}`,
      )
    return given
      ? cloud.ports.put({ ...given, device_id: router.id, device_owner: ROUTER_INTERFACE })
      : plugRouter(cloud, router, subnet, randomUUID(), now)
  }),
  interfaceRoute('remove', ({ cloud }, router, subnet, present, given = present) => {
    if (!present || given?.id !== present.id) {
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
