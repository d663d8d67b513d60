import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import type { Collection } from './collection.ts'
import type { FloatingIp } from './model.ts'

export const floatingIpsOn = (tables: Tables, portId: string) =>
  tables.floatingIps.filter((ip) => ip.port_id === portId)

export function releaseFloatingIps(tables: Tables, portId: string): void {
  for (const { id } of floatingIpsOn(tables, portId)) tables.floatingIps.update(id, { port_id: null })
}

export const floatingIps: Collection<FloatingIp> = {
  singular: 'floatingip',
  table: (call) => call.cloud.floatingIps,
  notFound: (id) => fail(404, `Floating IP ${id} could not be found`, 'FloatingIPNotFound'),
  filters: ['floating_ip_address', 'floating_network_id', 'fixed_ip_address', 'port_id', 'status'],
  view(call, ip) {
    const port = call.cloud.ports.get(ip.port_id)
    return {
      floating_ip_address: ip.floating_ip_address,
      floating_network_id: ip.floating_network_id,
      router_id: null,
      port_id: ip.port_id,
      fixed_ip_address: port?.fixed_ips[0]?.ip_address ?? null,
      status: port ? 'ACTIVE' : 'DOWN',
      port_details: port
        ? {
            name: port.name,
            network_id: port.network_id,
            mac_address: port.mac_address,
            admin_state_up: true,
            status: 'ACTIVE',
            device_id: port.device_id,
            device_owner: port.device_owner,
          }
        : null,
    }
  },
}
