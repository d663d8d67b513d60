export const SERVICE_NAMES = [
  'identity',
  'compute',
  'network',
  'image',
  'volume',
  'orchestration',
  'containerInfra',
  'placement',
] as const

export type ServiceName = (typeof SERVICE_NAMES)[number]

export const SERVICE_LABELS: Record<ServiceName, string> = {
  identity: 'Keystone',
  compute: 'Nova',
  network: 'Neutron',
  image: 'Glance',
  volume: 'Cinder',
  orchestration: 'Heat',
  containerInfra: 'Magnum',
  placement: 'Placement',
}

export interface Microversions {
  /** The service's name in the OpenStack-API-Version header. */
  header: string
  /** What a request without that header gets. */
  base: string
  /** The newest version used unless a call asks for more: later ones take fields away. */
  ceiling: string
}

interface Service {
  /** Catalog types, the preferred one first. */
  types: string[]
  /** The path segment of the API that this client speaks. Empty if it has none. */
  api: string
  microversions?: Microversions
}

export const SERVICES: Record<ServiceName, Service> = {
  identity: { types: ['identity'], api: 'v3' },
  compute: {
    types: ['compute'],
    api: 'v2.1',
    microversions: { header: 'compute', base: '2.1', ceiling: '2.79' },
  },
  network: { types: ['network'], api: 'v2.0' },
  image: { types: ['image'], api: 'v2' },
  volume: {
    types: ['block-storage', 'volumev3', 'volume', 'block-store'],
    api: 'v3',
    microversions: { header: 'volume', base: '3.0', ceiling: '3.0' },
  },
  orchestration: { types: ['orchestration'], api: 'v1' },
  containerInfra: {
    types: ['container-infra', 'container-infrastructure-management', 'container-infrastructure'],
    api: 'v1',
    microversions: { header: 'container-infra', base: '1.1', ceiling: '1.10' },
  },
  placement: { types: ['placement'], api: '' },
}
