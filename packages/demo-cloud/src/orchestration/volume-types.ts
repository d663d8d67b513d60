import { nova } from '../compute/service.ts'
import { detach } from '../volume/attachments.ts'
import { cinder } from '../volume/service.ts'
import { ask, idFor, type Agent } from './agent.ts'
import { later, type ResourceType } from './resource-type.ts'
import { dictOf, dig, mapValues, refuse, textOf, type Dict } from './values.ts'

const attachmentOf = ({ cloud }: Agent, { volume_id, instance_uuid }: Dict) =>
  cloud.volumes.get(textOf(volume_id))?.attachments.find(({ serverId }) => serverId === instance_uuid)

function attach(agent: Agent, { volume_id, instance_uuid, mountpoint }: Dict): string {
  const volumeAttachment = { volumeId: volume_id, device: mountpoint }
  ask(agent, nova, 'POST /os-volume_attachments', { id: textOf(instance_uuid) }, { volumeAttachment })
  return textOf(volume_id)
}

function release(agent: Agent, properties: Dict): void {
  const attachment = attachmentOf(agent, properties)
  if (attachment) detach(agent.cloud, attachment.id)
}

export const volumeTypes: Record<string, ResourceType> = {
  'OS::Cinder::Volume': {
    inPlace: ['name', 'description', 'size', 'metadata'],
    replacing: ['image', 'volume_type', 'availability_zone'],
    required: ['size'],
    constraints: { image: 'glance.image' },
    create(agent, { image, ...given }, name) {
      const imageRef = image ? idFor(agent, 'glance.image', textOf(image)) : undefined
      const volume = { name, ...given, imageRef, metadata: mapValues(dictOf(given.metadata), textOf) }
      return textOf(dig(ask(agent, cinder, 'POST /volumes', {}, { volume }), ['volume', 'id']))
    },
    update({ cloud }, { id, properties: given }) {
      const volume = cloud.volumes.get(id) ?? refuse(`Volume ${id} could not be found.`, 'NotFound')
      const size = Number(given.size)
      if (!(size >= volume.size)) refuse('Shrinking volume is not supported.', 'NotSupported')
      cloud.volumes.update(id, {
        size,
        name: textOf(given.name ?? volume.name),
        description: textOf(given.description),
        metadata: mapValues(dictOf(given.metadata), textOf),
      })
    },
    remove(agent, { id }) {
      if (agent.cloud.volumes.get(id)) ask(agent, cinder, 'DELETE /volumes/:id', { id })
    },
    exists: ({ cloud }, id) => cloud.volumes.get(id) !== undefined,
    busyUntil: (agent, { id }) => later(agent, agent.cloud.volumes.get(id)?.readyAt),
    attributes: {
      size: ({ cloud }, { id }) => textOf(cloud.volumes.get(id)?.size),
      display_name: ({ cloud }, { id }) => cloud.volumes.get(id)?.name,
    },
  },
  'OS::Cinder::VolumeAttachment': {
    inPlace: ['instance_uuid', 'volume_id', 'mountpoint'],
    required: ['instance_uuid', 'volume_id'],
    create: attach,
    update(agent, { properties }, _changed, before) {
      release(agent, before)
      attach(agent, properties)
    },
    remove: (agent, { properties }) => release(agent, properties),
    busyUntil: (agent, { properties }) => later(agent, attachmentOf(agent, properties)?.readyAt),
  },
}
