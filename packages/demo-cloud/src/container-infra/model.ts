import type { TemplateFields } from './template-fields.ts'

export type Labels = Record<string, string>

export type Status = `${'CREATE' | 'UPDATE' | 'DELETE'}_${'IN_PROGRESS' | 'COMPLETE' | 'FAILED'}`

/** Magnum's rows keep their wire names; what is in camel case stays inside. */
export interface Owned {
  id: string
  name: string | null
  project_id: string
  createdAt: number
  updatedAt: number | null
}

export interface ClusterTemplate extends Owned, TemplateFields {
  user_id: string
}

/** PEM text. */
export interface Authority {
  certificate: string
  privateKey: string
}

export interface Cluster extends Owned {
  name: string
  user_id: string
  cluster_template_id: string
  keypair: string | null
  docker_volume_size: number | null
  labels: Labels
  flavor_id: string | null
  master_flavor_id: string | null
  create_timeout: number
  stack_id: string
  status: Status
  status_reason: string | null
  health_status: 'HEALTHY' | 'UNHEALTHY' | null
  health_status_reason: Record<string, string>
  discovery_url: string | null
  api_address: string | null
  coe_version: string | null
  fixed_network: string | null
  fixed_subnet: string | null
  floating_ip_enabled: boolean
  master_lb_enabled: boolean
  /** Made when first asked for, since RSA keys are slow to make. */
  authority?: Authority
  /** Why its creation is bound to fail. */
  doom?: string
}

export interface Node {
  address: string
  /** Only seeded nodes have a server behind them. */
  serverId?: string
}

export interface NodeGroup extends Owned {
  name: string
  /** Magnum's row number, which it shows as `id`. */
  serial: number
  cluster_id: string
  role: string
  is_default: boolean
  flavor_id: string | null
  image_id: string
  docker_volume_size: number | null
  labels: Labels
  node_count: number
  min_node_count: number
  max_node_count: number | null
  stack_id: string
  nodes: Node[]
  /** The servers that the resize under way was asked to remove. */
  leaving?: string[]
  status: Status
  status_reason: string | null
}
