export interface Attachment {
  id: string
  serverId: string
  device: string
  deleteOnTermination: boolean
}

export interface Volume {
  id: string
  projectId: string
  userId: string
  name: string
  description: string | null
  /** GiB. */
  size: number
  type: string
  /** Set on a bootable volume. */
  imageId: string | null
  attachments: Attachment[]
  createdAt: number
}
