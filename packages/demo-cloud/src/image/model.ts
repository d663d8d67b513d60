export interface Image {
  id: string
  name: string
  owner: string
  visibility: 'public' | 'private' | 'shared' | 'community'
  disk_format: string
  container_format?: string
  tags?: string[]
  protected?: boolean
  os_hidden?: boolean
  checksum?: string
  /** Null until its data is uploaded. */
  size: number | null
  /** GiB. */
  min_disk: number
  /** MiB. */
  min_ram: number
  properties: Record<string, string>
  createdAt: number
  /** Until then, its data is being saved. */
  readyAt?: number
}
