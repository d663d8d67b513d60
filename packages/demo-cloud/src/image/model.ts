export interface Image {
  id: string
  name: string
  owner: string
  visibility: 'public' | 'private'
  disk_format: string
  size: number
  /** GiB. */
  min_disk: number
  /** MiB. */
  min_ram: number
  properties: Record<string, string>
  createdAt: number
}
