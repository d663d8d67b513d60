import { stableId } from '../frame/ids.ts'
import { allocate } from '../network/addresses.ts'
import { versionOf } from '../network/ip.ts'
import type { Router, Rule } from '../network/model.ts'
import { plugRouter } from '../network/routers.ts'
import { addFirstRules, defaultGroup } from '../network/security-groups.ts'
import { idOf, type Seeding } from './names.ts'

const AGE_DAYS = 760

const tcp = (port: number, from: string): Partial<Rule> => ({
  ethertype: `IPv${versionOf(from)}`,
  protocol: 'tcp',
  port_range_min: port,
  port_range_max: port,
  remote_ip_prefix: from,
})

const fromGroup = (port: number, group: string): Partial<Rule> => ({
  ...tcp(port, ''),
  remote_ip_prefix: null,
  remote_group_id: idOf.securityGroup('demo', group),
})

const GROUPS: { name: string; description: string; ingress: Partial<Rule>[] }[] = [
  {
    name: 'web',
    description: 'HTTP and HTTPS from anywhere',
    ingress: [tcp(80, '0.0.0.0/0'), tcp(443, '0.0.0.0/0'), tcp(80, '::/0'), tcp(443, '::/0')],
  },
  {
    name: 'ssh',
    description: 'SSH from the office',
    ingress: [
      tcp(22, '198.51.100.0/24'),
      tcp(22, '2001:db8:51::/48'),
      { protocol: 'icmp', port_range_min: 8, remote_ip_prefix: '198.51.100.0/24', description: 'Ping' },
    ],
  },
  {
    name: 'database',
    description: 'PostgreSQL and Redis from the application network',
    ingress: [
      tcp(5432, '10.10.0.0/16'),
      tcp(6379, '10.10.0.0/16'),
      { ...fromGroup(5432, 'database'), description: 'Replication' },
      { ...fromGroup(9187, 'monitoring'), description: 'PostgreSQL exporter' },
    ],
  },
  {
    name: 'search',
    description: 'Queries from the application network',
    ingress: [tcp(9200, '10.10.0.0/16')],
  },
  {
    name: 'monitoring',
    description: 'Metrics scraping',
    ingress: [tcp(9100, '10.12.0.0/24'), { protocol: 'icmp', remote_ip_prefix: '10.0.0.0/8' }],
  },
]

function routerOf({ tables, daysAgo }: Seeding, project: string): Router {
  const [id, network_id] = [idOf.router(project), idOf.network('admin', 'public')]
  return (
    tables.routers.get(id) ??
    tables.routers.put({
      id,
      name: 'router',
      description: '',
      project_id: idOf.project(project),
      gateway: { network_id, external_fixed_ips: allocate(tables, network_id, [{}]) },
      createdAt: daysAgo(AGE_DAYS),
    })
  )
}

export function seedNetwork(
  seeding: Seeding,
  project: string,
  name: string,
  cidr: string,
  description = '',
): void {
  const { tables, daysAgo } = seeding
  const external = name === 'public'
  const common = { name, description, project_id: idOf.project(project), createdAt: daysAgo(AGE_DAYS) }
  const network = tables.networks.put({
    ...common,
    id: idOf.network(project, name),
    shared: false,
    'router:external': external,
  })
  const subnet = tables.subnets.put({
    ...common,
    id: idOf.subnet(project, name),
    network_id: network.id,
    cidr,
    enable_dhcp: !external,
    dns_nameservers: [],
  })
  // Its stack could not delete a subnet that a router holds.
  if (!external && name !== 'search')
    plugRouter(tables, routerOf(seeding, project), subnet, stableId('port', subnet.id), common.createdAt)
}

export function seedFloatingIp(
  { tables, daysAgo }: Seeding,
  project: string,
  address: string,
  port_id: string | null,
): void {
  tables.floatingIps.put({
    id: stableId('floating-ip', address),
    project_id: idOf.project(project),
    description: '',
    floating_network_id: idOf.network('admin', 'public'),
    floating_ip_address: address,
    port_id,
    fixed_ip_address: tables.ports.get(port_id)?.fixed_ips[0]?.ip_address ?? null,
    router_id: port_id && idOf.router(project),
    createdAt: daysAgo(AGE_DAYS),
  })
}

export function seedNetworks(seeding: Seeding): void {
  const { tables, daysAgo } = seeding
  seedNetwork(seeding, 'admin', 'public', '203.0.113.0/24')
  seedNetwork(seeding, 'demo', 'private', '10.10.0.0/16', 'Applications')
  seedNetwork(seeding, 'demo', 'data', '10.11.0.0/24', 'Databases, caches and queues')
  seedNetwork(seeding, 'demo', 'tooling', '10.12.0.0/24', 'Builds and monitoring')
  seedNetwork(seeding, 'demo', 'search', '10.13.0.0/24')
  seedNetwork(seeding, 'staging', 'private', '10.30.0.0/16')
  seedNetwork(seeding, 'other', 'private', '10.20.0.0/16')
  seedFloatingIp(seeding, 'demo', '203.0.113.87', null)

  for (const project of tables.projects.all()) defaultGroup(tables, project.id, daysAgo(AGE_DAYS))
  for (const { name, description, ingress } of GROUPS) {
    const group = tables.securityGroups.put({
      id: idOf.securityGroup('demo', name),
      name,
      description,
      project_id: idOf.project('demo'),
      createdAt: daysAgo(AGE_DAYS),
    })
    addFirstRules(tables, group, ingress)
  }
}
