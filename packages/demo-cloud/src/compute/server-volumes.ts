import { stableId } from '../frame/ids.ts'
import { ok, route } from '../frame/route.ts'
import { attachmentsOf } from '../volume/volumes.ts'
import { findServer, policy } from './common.ts'

export const serverVolumeRoutes = [
  route('GET /servers/:id/os-volume_attachments', policy.reader('os-volumes-attachments:index'), (call) => {
    const { version } = call
    const volumeAttachments = attachmentsOf(call.cloud, findServer(call).id).map((attachment) => ({
      volumeId: attachment.volume.id,
      serverId: attachment.serverId,
      device: attachment.device,
      ...(version >= 70 && { tag: null }),
      ...(version >= 79 && { delete_on_termination: attachment.deleteOnTermination }),
      ...(version >= 89
        ? { attachment_id: attachment.id, bdm_uuid: stableId('mapping', attachment.id) }
        : { id: attachment.volume.id }),
    }))
    return ok({ volumeAttachments })
  }),
]
