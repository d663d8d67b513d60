import type { Flavor, VmState } from '../compute/model.ts'
import { FLAVORS, type ImageName } from './catalog.ts'
import { PRODUCTION_NODES } from './cluster-nodes.ts'

export interface Workload {
  name: string
  flavor: Flavor
  /** Null to boot from a volume. */
  image: ImageName | null
  days: number
  zone: string
  network: string | null
  groups: string[]
  tags: string[]
  metadata: Record<string, string>
  keyName: string
  description?: string
  serverGroup?: keyof typeof SERVER_GROUPS
  floatingIp?: string
  vmState?: VmState
  fault?: string
}

export const SERVER_GROUPS = { 'load-balancers': 'anti-affinity', brokers: 'soft-anti-affinity' } as const

const { small, medium, large, compute, memory, gpu } = FLAVORS

const team = (owner: string, rest: Partial<Workload>) => ({
  image: 'ubuntu-24.04' as const,
  zone: 'az-1',
  network: 'private',
  groups: [],
  keyName: 'ops',
  tags: [],
  metadata: { owner, environment: 'production' },
  ...rest,
})
const storefront = team('storefront', { groups: ['web'], keyName: 'ci-deploy', tags: ['production', 'web'] })
const backend = team('backend', { keyName: 'ci-deploy', tags: ['api', 'production'] })
const data = team('data', {
  image: 'debian-13',
  network: 'data',
  groups: ['database'],
  tags: ['data', 'production'],
})
const platform = team('platform', {
  image: 'debian-13',
  network: 'tooling',
  groups: ['monitoring'],
  tags: ['tooling'],
})
const research = team('research', {
  keyName: 'laptop',
  groups: ['ssh'],
  tags: ['experiment'],
  metadata: { owner: 'research' },
})
const staging = team('storefront', {
  keyName: 'ci-deploy',
  tags: ['staging'],
  metadata: { environment: 'staging' },
})

/** Numbered servers of the given ages in days, in alternate zones. */
function series(base: Omit<Workload, 'days'>, ages: number[], each: Partial<Workload>[] = []): Workload[] {
  return ages.map((days, index) => ({
    ...base,
    name: `${base.name}-0${index + 1}`,
    zone: `az-${(index % 2) + 1}`,
    days,
    ...each[index],
  }))
}

export const DEMO_SERVERS: Workload[] = [
  ...series({ ...storefront, name: 'web', flavor: medium }, [96.2, 96.1, 41.3, 2.2]),
  ...series({ ...backend, name: 'api', flavor: large }, [88.4, 88.3, 12.7]),
  ...series(
    {
      ...storefront,
      name: 'edge',
      flavor: small,
      description: 'Load balancer',
      serverGroup: 'load-balancers',
    },
    [310.5, 310.4],
    [{ floatingIp: '203.0.113.10' }, { floatingIp: '203.0.113.11' }],
  ),
  {
    ...data,
    name: 'postgres-primary',
    flavor: memory,
    image: null,
    days: 402.1,
    description: 'Orders and customers',
  },
  ...series(
    { ...data, name: 'postgres-replica', flavor: memory },
    [401.8, 133.6],
    [{ zone: 'az-2' }, { zone: 'az-1' }],
  ),
  ...series({ ...data, name: 'redis', flavor: medium }, [215.2, 215.1]),
  ...series(
    { ...data, name: 'kafka', serverGroup: 'brokers', flavor: large, image: 'rocky-9' },
    [170.9, 170.8, 170.7],
  ),
  ...series(
    { ...data, name: 'search', flavor: large, image: 'ubuntu-22.04', network: 'search', groups: ['search'] },
    [254.3, 254.3],
    [{ name: 'search-0' }, { name: 'search-1' }],
  ),
  ...series(
    { ...backend, name: 'worker', flavor: medium, tags: ['jobs', 'production'] },
    [57.5, 57.4, 19.2, 0.21],
  ),
  ...series(
    { ...backend, name: 'payments', flavor: medium, image: 'rocky-9', tags: ['pci', 'production'] },
    [142.6, 142.5],
  ),
  {
    ...platform,
    name: 'bastion',
    flavor: small,
    days: 415.3,
    groups: ['ssh'],
    floatingIp: '203.0.113.22',
    description: 'The only way in by SSH',
  },
  { ...platform, name: 'prometheus', flavor: large, days: 280.4 },
  {
    ...platform,
    name: 'grafana',
    flavor: small,
    days: 280.3,
    groups: ['web', 'monitoring'],
    floatingIp: '203.0.113.41',
  },
  { ...platform, name: 'registry', flavor: medium, days: 190.7, zone: 'az-2' },
  ...series(
    { ...platform, name: 'ci-runner', flavor: compute, image: 'ubuntu-24.04', tags: ['ci', 'tooling'] },
    [26.4, 5.8],
    [{}, { vmState: 'stopped' }],
  ),
  {
    ...research,
    name: 'notebook',
    flavor: large,
    days: 33.2,
    vmState: 'stopped',
    description: 'Started on demand',
  },
  {
    ...research,
    name: 'recommender-training',
    flavor: gpu,
    days: 0.04,
    zone: 'az-2',
    vmState: 'error',
    fault: 'No valid host was found. There are not enough hosts available.',
  },
  {
    ...backend,
    name: 'legacy-invoices',
    flavor: small,
    image: 'ubuntu-22.04',
    days: 418.9,
    tags: ['retiring'],
    vmState: 'stopped',
    description: 'Kept until the audit is over',
  },
  {
    ...backend,
    name: 'mail-relay',
    flavor: small,
    image: 'debian-13',
    days: 365.5,
    tags: ['production'],
    zone: 'az-2',
  },
  ...PRODUCTION_NODES,
]

export const STAGING_SERVERS: Workload[] = [
  { ...staging, name: 'staging-web', flavor: small, days: 9.3, floatingIp: '203.0.113.130' },
  { ...staging, name: 'staging-api', flavor: medium, days: 9.2 },
  { ...staging, name: 'staging-db', flavor: medium, image: 'debian-13', days: 64.8, zone: 'az-2' },
]
