export interface Flavor {
  id: string
  name: string
  vcpus: number
  /** MiB. */
  ram: number
  /** GiB. */
  disk: number
  /** GiB. */
  ephemeral: number
  /** MiB. */
  swap: number
  rxtxFactor: number
  isPublic: boolean
  /** Who may use it if it is private. */
  projectIds: string[]
  description: string | null
  extraSpecs: Record<string, string>
}

export interface Host {
  /** Its name. */
  id: string
  serviceId: string
  /** Of its one hypervisor, and of that one's resource provider. */
  nodeId: string
  disabled: boolean
  disabledReason: string | null
  forcedDown: boolean
  /** Its service has stopped reporting. */
  dead: boolean
}

export interface ServerGroup {
  id: string
  projectId: string
  userId: string
  name: string
  policy: 'affinity' | 'anti-affinity' | 'soft-affinity' | 'soft-anti-affinity'
  rules: { max_server_per_host?: number }
}

export interface KeyPair {
  id: string
  /** Nova's row number, which it shows as `id`. */
  serial: number
  userId: string
  name: string
  publicKey: string
  fingerprint: string
  createdAt: number
}

export interface QuotaSet {
  /** The project's id. */
  id: string
  limits: Partial<Record<string, number>>
}

export type VmState =
  | 'building'
  | 'active'
  | 'stopped'
  | 'paused'
  | 'suspended'
  | 'rescued'
  | 'resized'
  | 'shelved'
  | 'shelved_offloaded'
  | 'error'
  | 'deleted'

export type TaskState =
  | 'scheduling'
  | 'networking'
  | 'spawning'
  | 'powering-off'
  | 'powering-on'
  | 'rebooting'
  | 'rebooting_hard'
  | 'pausing'
  | 'unpausing'
  | 'suspending'
  | 'resuming'
  | 'rescuing'
  | 'unrescuing'
  | 'image_uploading'
  | 'shelving'
  | 'shelving_offloading'
  | 'unshelving'
  | 'resize_prep'
  | 'resize_migrating'
  | 'resize_finish'
  | 'resize_confirming'
  | 'resize_reverting'
  | 'migrating'
  | 'rebuilding'
  | 'deleting'

/** An entry in a server's history. */
export interface InstanceAction {
  action: string
  requestId: string
  userId: string
  projectId: string
  startedAt: number
  finishedAt: number | null
  failed: boolean
}

export type NicRequest = { portId: string } | { networkId: string; fixedIp?: string }

export interface Server {
  id: string
  projectId: string
  userId: string
  name: string
  hostname: string
  description: string | null
  /** A copy, as in Nova: the flavor itself may be deleted. */
  flavor: Flavor
  /** Null when it boots from a volume. */
  imageId: string | null
  /** GiB. Set when the disk is written; no resize may go below it. */
  minDisk: number
  keyName: string | null
  userData: string | null
  configDrive: boolean
  accessIPv4: string
  accessIPv6: string
  metadata: Record<string, string>
  tags: string[]
  pinnedZone: string | null
  host: string | null
  portIds: string[]
  vmState: VmState
  taskState: TaskState | null
  createdAt: number
  updatedAt: number
  launchedAt: number | null
  actions: InstanceAction[]
  hints?: Partial<Record<string, string[]>>
  /** The host and node that were named with the zone, until the server is scheduled. */
  forcedHosts?: string[]
  lock?: { by: 'owner' | 'admin'; reason: string | null }
  encryptedPassword?: string
  fault?: { message: string; at: number }
  /** What the build has yet to plug in. */
  build?: { nics: NicRequest[]; groupIds: string[] }
  /** Kept until the resize is confirmed or reverted. */
  resize?: { from: Flavor; to: Flavor; vmState: VmState; host?: string | null }
  /** It is to leave its host, for the one named or for any. */
  move?: { to?: string }
}
