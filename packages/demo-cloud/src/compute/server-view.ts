import { createHash } from 'node:crypto'

import type { Call } from '../frame/route.ts'
import { zoneless, zulu } from '../frame/time.ts'
import { floatingIpsOn } from '../network/floating-ips.ts'
import { versionOf } from '../network/ip.ts'
import type { Port } from '../network/model.ts'
import { attachmentsOf } from '../volume/attachments.ts'
import { links } from './common.ts'
import { hostStatusOf } from './hosts.ts'
import type { Server, TaskState, VmState } from './model.ts'
import { portsOf } from './nics.ts'
import { zoneOf } from './zones.ts'

const VM_STATES: Record<VmState, { status: string; power: number }> = {
  building: { status: 'BUILD', power: 0 },
  active: { status: 'ACTIVE', power: 1 },
  stopped: { status: 'SHUTOFF', power: 4 },
  paused: { status: 'PAUSED', power: 3 },
  suspended: { status: 'SUSPENDED', power: 7 },
  rescued: { status: 'RESCUE', power: 1 },
  resized: { status: 'VERIFY_RESIZE', power: 1 },
  shelved: { status: 'SHELVED', power: 4 },
  shelved_offloaded: { status: 'SHELVED_OFFLOADED', power: 4 },
  error: { status: 'ERROR', power: 0 },
  deleted: { status: 'DELETED', power: 0 },
}

/** During any other task, the status is still that of the old state. */
const TASK_STATUSES: Partial<Record<TaskState, string>> = {
  rebooting: 'REBOOT',
  rebooting_hard: 'HARD_REBOOT',
  migrating: 'MIGRATING',
  rebuilding: 'REBUILD',
  resize_prep: 'RESIZE',
  resize_migrating: 'RESIZE',
  resize_finish: 'RESIZE',
  resize_reverting: 'REVERT_RESIZE',
}

const WITH_PROGRESS = ['ACTIVE', 'BUILD', 'REBUILD', 'RESIZE', 'VERIFY_RESIZE']

export const statusOf = ({ vmState, taskState }: Server): string =>
  (taskState && TASK_STATUSES[taskState]) ?? VM_STATES[vmState].status

export const hostIdOf = ({ projectId, host }: Server): string =>
  host
    ? createHash('sha224')
        .update(projectId + host)
        .digest('hex')
    : ''

function addresses({ cloud }: Call, ports: Port[], extended: boolean) {
  const byNetwork = new Map<string, unknown[]>()
  for (const port of ports) {
    const entry = (addr: string, type: string) => ({
      version: versionOf(addr),
      addr,
      ...(extended && { 'OS-EXT-IPS:type': type, 'OS-EXT-IPS-MAC:mac_addr': port.mac_address }),
    })
    const name = cloud.networks.get(port.network_id)?.name ?? ''
    byNetwork.set(name, [
      ...(byNetwork.get(name) ?? []),
      ...port.fixed_ips.map((ip) => entry(ip.ip_address, 'fixed')),
      ...floatingIpsOn(cloud, port.id).map((ip) => entry(ip.floating_ip_address, 'floating')),
    ])
  }
  return Object.fromEntries(byNetwork)
}

function flavorView({ root, version }: Call, { flavor }: Server) {
  const { id, name, vcpus, ram, disk, ephemeral, swap, extraSpecs } = flavor
  if (version < 47) return { id, links: [{ rel: 'bookmark', href: `${root}/flavors/${id}` }] }
  return { vcpus, ram, disk, ephemeral, swap, original_name: name, extra_specs: extraSpecs }
}

function imageView({ cloud, root, version }: Call, { imageId, minDisk }: Server) {
  if (imageId === null) return ''
  const image = cloud.images.get(imageId)
  return {
    id: imageId,
    links: [{ rel: 'bookmark', href: `${root}/images/${imageId}` }],
    ...(version >= 98 && {
      properties: {
        ...image?.properties,
        min_ram: String(image?.min_ram ?? 0),
        min_disk: String(minDisk),
        disk_format: image?.disk_format,
        container_format: 'bare',
        base_image_ref: imageId,
      },
    }),
  }
}

function adminFields({ cloud, version }: Call, server: Server) {
  return {
    'OS-EXT-SRV-ATTR:host': server.host,
    'OS-EXT-SRV-ATTR:hypervisor_hostname': server.host,
    'OS-EXT-SRV-ATTR:instance_name': `instance-${server.id.slice(0, 8)}`,
    ...(version >= 3 && {
      'OS-EXT-SRV-ATTR:reservation_id': `r-${server.id.slice(-8)}`,
      'OS-EXT-SRV-ATTR:launch_index': 0,
      'OS-EXT-SRV-ATTR:hostname': server.hostname,
      'OS-EXT-SRV-ATTR:kernel_id': '',
      'OS-EXT-SRV-ATTR:ramdisk_id': '',
      'OS-EXT-SRV-ATTR:root_device_name': '/dev/sda',
      'OS-EXT-SRV-ATTR:user_data': server.userData,
    }),
    ...(version >= 16 && { host_status: hostStatusOf(cloud.hosts.get(server.host)) }),
  }
}

function extendedFields(call: Call, server: Server, ports: Port[]) {
  const { cloud, version } = call
  const groups = ports.flatMap((port) =>
    port.security_groups.map((id) => ({ name: cloud.securityGroups.get(id)?.name })),
  )
  return {
    'OS-EXT-AZ:availability_zone': zoneOf(server.host) || (server.pinnedZone ?? ''),
    config_drive: server.configDrive ? 'True' : '',
    key_name: server.keyName,
    'OS-SRV-USG:launched_at': zoneless(server.launchedAt),
    'OS-SRV-USG:terminated_at': zoneless(server.vmState === 'deleted' ? server.updatedAt : null),
    ...(groups.length > 0 && { security_groups: groups }),
    // Nova confirms a resize in the background without showing a task.
    'OS-EXT-STS:task_state': server.taskState === 'resize_confirming' ? null : server.taskState,
    'OS-EXT-STS:vm_state': server.vmState,
    'OS-EXT-STS:power_state': VM_STATES[server.resize?.vmState ?? server.vmState].power,
    'os-extended-volumes:volumes_attached': attachmentsOf(cloud, server.id).map((attachment) => ({
      id: attachment.volume.id,
      ...(version >= 3 && { delete_on_termination: attachment.deleteOnTermination }),
    })),
    ...(version >= 90 && { 'OS-EXT-SRV-ATTR:hostname': server.hostname }),
    ...(version >= 96 && { pinned_availability_zone: server.pinnedZone }),
    ...(version >= 100 && { scheduler_hints: server.hints ?? {} }),
    ...(call.isAdmin && adminFields(call, server)),
  }
}

export const serverSummary = (call: Call, { id, name }: Server) => ({
  id,
  name,
  links: links(call, `servers/${id}`),
})

/** `change` is the reply to an update or a rebuild, which says less than `show` before 2.75. */
export function serverDetail(call: Call, server: Server, occasion: 'list' | 'show' | 'change') {
  const { version } = call
  const extended = occasion !== 'change' || version >= 75
  const status = statusOf(server)
  const ports = portsOf(call.cloud, server)
  const fault = status === 'ERROR' || status === 'DELETED' ? server.fault : undefined
  return {
    ...serverSummary(call, server),
    status,
    tenant_id: server.projectId,
    user_id: server.userId,
    metadata: server.metadata,
    hostId: hostIdOf(server),
    image: imageView(call, server),
    flavor: flavorView(call, server),
    created: zulu(server.createdAt),
    updated: zulu(server.updatedAt),
    addresses: server.vmState === 'building' ? {} : addresses(call, ports, extended),
    accessIPv4: server.accessIPv4,
    accessIPv6: server.accessIPv6,
    'OS-DCF:diskConfig': 'MANUAL',
    ...(WITH_PROGRESS.includes(status) && { progress: 0 }),
    ...(fault && { fault: { code: 500, created: zulu(fault.at), message: fault.message } }),
    ...(extended && extendedFields(call, server, ports)),
    ...(version >= 9 && { locked: server.lock !== undefined }),
    ...(version >= 19 && { description: server.description }),
    ...(version >= 26 && { tags: server.tags }),
    ...(version >= 63 && { trusted_image_certificates: null }),
    ...(version >= 71 &&
      occasion !== 'list' && {
        server_groups: server.hints?.group?.filter((id) => call.cloud.serverGroups.get(id)) ?? [],
      }),
    ...(version >= 73 && { locked_reason: server.lock?.reason ?? null }),
  }
}
