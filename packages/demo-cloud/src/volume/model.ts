export interface Attachment {
  id: string
  serverId: string
  device: string
  deleteOnTermination: boolean
  tag?: string
  /** Until then, the volume is attaching. */
  readyAt: number
  detaching?: boolean
}

/** What volumes and snapshots have in common. */
export interface Stored {
  id: string
  projectId: string
  userId: string
  name: string | null
  description: string | null
  /** GiB. */
  size: number
  type: string
  /** Set if it is bootable. A copy, since the image may be deleted. */
  image: { id: string; name: string; min_disk: number; min_ram: number } | null
  metadata: Record<string, string>
  createdAt: number
  /** Until then, it is being created. */
  readyAt: number
}

export interface Volume extends Stored {
  snapshotId: string | null
  sourceId?: string
  zone?: string
  /** What it is doing until `readyAt`, when that is not being created. */
  busy?: 'extending' | 'retyping'
  attachments: Attachment[]
}

export interface Snapshot extends Stored {
  volumeId: string
}
