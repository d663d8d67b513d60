import type { InstanceAction } from '../compute/model.ts'
import { hostsIn, spread } from '../compute/zones.ts'
import { stableId } from '../frame/ids.ts'
import { allocate } from '../network/addresses.ts'
import { macFor } from '../network/ip.ts'
import { idOf, type Seeding } from './names.ts'
import { seedFloatingIp } from './networks.ts'
import type { Workload } from './workloads.ts'

const BUILD_MS = 14_000

function seedPort(seeding: Seeding, project: string, workload: Workload, serverId: string): string[] {
  if (!workload.network) return []
  const { tables, daysAgo } = seeding
  const id = stableId('port', serverId)
  const network_id = idOf.network(project, workload.network)
  tables.ports.put({
    id,
    name: '',
    description: '',
    project_id: idOf.project(project),
    network_id,
    mac_address: macFor(id),
    fixed_ips: allocate(tables, network_id, [{}]),
    security_groups: ['default', ...workload.groups].map((name) => idOf.securityGroup(project, name)),
    device_id: serverId,
    device_owner: `compute:${workload.zone}`,
    madeByNova: true,
    createdAt: daysAgo(workload.days),
  })
  if (workload.floatingIp) seedFloatingIp(seeding, project, workload.floatingIp, id)
  return [id]
}

export function seedServer(seeding: Seeding, project: string, workload: Workload) {
  const { name, flavor, image, zone, fault, vmState = 'active' } = workload
  const id = idOf.server(project, name)
  const owner = { projectId: idOf.project(project), userId: idOf.user('demo') }
  const createdAt = seeding.daysAgo(workload.days)
  const builtAt = createdAt + BUILD_MS
  const updatedAt = vmState === 'stopped' ? seeding.daysAgo(workload.days / 4) : builtAt
  const action = (verb: string, finishedAt: number): InstanceAction => ({
    ...owner,
    action: verb,
    requestId: `req-${stableId(verb, id)}`,
    startedAt: finishedAt - BUILD_MS,
    finishedAt,
    failed: fault !== undefined,
  })

  return seeding.tables.servers.put({
    id,
    ...owner,
    name,
    hostname: name,
    description: workload.description ?? null,
    flavor,
    imageId: image && idOf.image(image),
    minDisk: image ? flavor.disk : 0,
    keyName: workload.keyName,
    userData: null,
    configDrive: false,
    accessIPv4: '',
    accessIPv6: '',
    metadata: workload.metadata,
    tags: workload.tags,
    pinnedZone: zone,
    hints: workload.serverGroup ? { group: [idOf.serverGroup(project, workload.serverGroup)] } : undefined,
    host: fault ? null : spread(id, hostsIn(zone)),
    portIds: fault ? [] : seedPort(seeding, project, workload, id),
    vmState,
    taskState: null,
    createdAt,
    updatedAt,
    launchedAt: fault ? null : builtAt,
    actions: [action('create', builtAt), ...(vmState === 'stopped' ? [action('stop', updatedAt)] : [])],
    fault: fault ? { message: fault, at: builtAt } : undefined,
  })
}
