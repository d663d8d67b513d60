import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { linkedList, matches, newestFirst, paginate } from '../frame/paging.ts'
import { anyToken, ok, reaches, route, type Call } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import type { Volume } from './model.ts'

export function attachmentsOf(tables: Tables, serverId: string) {
  return tables.volumes
    .filter((volume) => volume.attachments.some((attachment) => attachment.serverId === serverId))
    .flatMap((volume) =>
      volume.attachments
        .filter((attachment) => attachment.serverId === serverId)
        .map((attachment) => ({ ...attachment, volume })),
    )
}

export function releaseVolumes(tables: Tables, serverId: string): void {
  for (const { volume, deleteOnTermination } of attachmentsOf(tables, serverId)) {
    const attachments = volume.attachments.filter((attachment) => attachment.serverId !== serverId)
    if (deleteOnTermination) tables.volumes.delete(volume.id)
    else tables.volumes.update(volume.id, { attachments })
  }
}

const statusOf = (volume: Volume) => (volume.attachments.length > 0 ? 'in-use' : 'available')

const summary = ({ root }: Call, { id, name, projectId }: Volume) => ({
  id,
  name,
  links: [
    { rel: 'self', href: `${root}/v3/${projectId}/volumes/${id}` },
    { rel: 'bookmark', href: `${root}/${projectId}/volumes/${id}` },
  ],
})

function detail(call: Call, volume: Volume) {
  const image = call.cloud.images.get(volume.imageId)
  return {
    ...summary(call, volume),
    status: statusOf(volume),
    size: volume.size,
    availability_zone: 'nova',
    created_at: zoneless(volume.createdAt),
    updated_at: zoneless(volume.createdAt),
    description: volume.description,
    volume_type: volume.type,
    snapshot_id: null,
    source_volid: null,
    metadata: {},
    user_id: volume.userId,
    bootable: String(volume.imageId !== null),
    encrypted: false,
    replication_status: null,
    consistencygroup_id: null,
    multiattach: volume.type === 'multiattach',
    attachments: volume.attachments.map((attachment) => ({
      id: volume.id,
      attachment_id: attachment.id,
      volume_id: volume.id,
      server_id: attachment.serverId,
      host_name: null,
      device: attachment.device,
      attached_at: zoneless(volume.createdAt),
    })),
    'os-vol-tenant-attr:tenant_id': volume.projectId,
    ...(image && {
      volume_image_metadata: {
        image_id: image.id,
        image_name: image.name,
        min_disk: String(image.min_disk),
        min_ram: String(image.min_ram),
      },
    }),
  }
}

function checkProjectInPath(call: Call): void {
  if (call.param('project') !== call.projectId) fail(400, 'Malformed request url')
}

const list = (view: (call: Call, volume: Volume) => unknown) => (call: Call) => {
  checkProjectInPath(call)
  const page = paginate(call, newestFirst(call.cloud.volumes.all()), {
    where: (volume) =>
      (volume.projectId === call.projectId || (call.isAdmin && call.query.has('all_tenants'))) &&
      matches(call.query, 'name', volume.name) &&
      matches(call.query, 'status', statusOf(volume)),
    badMarker: (id) => fail(404, `Volume ${id} could not be found.`),
  })
  return ok(linkedList('volumes', page, (volume) => view(call, volume)))
}

export const volumeRoutes = [
  route('GET /volumes', anyToken, list(summary)),
  route('GET /volumes/detail', anyToken, list(detail)),
  route('GET /volumes/:id', anyToken, (call) => {
    checkProjectInPath(call)
    const volume = call.cloud.volumes.get(call.param('id'))
    if (!volume || !reaches(call, volume.projectId))
      fail(404, `Volume ${call.param('id')} could not be found.`)
    return ok({ volume: detail(call, volume) })
  }),
]
