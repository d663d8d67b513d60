import { nova } from '../compute/service.ts'
import { ask, idFor, type Agent } from './agent.ts'
import type { Made, ResourceType } from './resource-type.ts'
import { dictOf, dig, listOf, mapValues, refuse, textOf, type Dict } from './values.ts'

function serverOf({ cloud }: Agent, id: string) {
  const server = cloud.servers.get(id)
  return server?.vmState === 'deleted' ? undefined : server
}

const act = (agent: Agent, id: string, body: Dict) =>
  ask(agent, nova, 'POST /servers/:id/action', { id }, body)

function nic(agent: Agent, { network, uuid, subnet, port, fixed_ip }: Dict) {
  if (port) return { port }
  const holder = subnet ? agent.cloud.subnets.get(idFor(agent, 'neutron.subnet', textOf(subnet))) : undefined
  return { uuid: idFor(agent, 'neutron.network', textOf(network ?? uuid ?? holder?.network_id)), fixed_ip }
}

function addresses(agent: Agent, { id }: Made): Record<string, unknown[]> {
  if (!serverOf(agent, id)) return {}
  const shown = dig(ask(agent, nova, 'GET /servers/:id', { id }), ['server', 'addresses'])
  return mapValues(dictOf(shown), listOf)
}

const networks = (agent: Agent, resource: Made) =>
  mapValues(addresses(agent, resource), (list) => list.map((each) => dictOf(each).addr))

export const serverType: ResourceType = {
  inPlace: ['name', 'flavor', 'image', 'metadata', 'tags'],
  replacing: [
    'networks',
    'key_name',
    'security_groups',
    'availability_zone',
    'user_data',
    'user_data_format',
    'config_drive',
  ],
  required: ['flavor', 'image'],
  constraints: { flavor: 'nova.flavor', image: 'glance.image', key_name: 'nova.keypair' },
  create(agent, given, name) {
    const groupName = (each: unknown) => agent.cloud.securityGroups.get(textOf(each))?.name ?? each
    const server = {
      name: given.name ?? name,
      flavorRef: idFor(agent, 'nova.flavor', textOf(given.flavor)),
      imageRef: idFor(agent, 'glance.image', textOf(given.image)),
      networks: listOf(given.networks).map((each) => nic(agent, dictOf(each))),
      security_groups: listOf(given.security_groups).map((each) => ({ name: groupName(each) })),
      key_name: given.key_name || undefined,
      availability_zone: given.availability_zone || undefined,
      config_drive: given.config_drive,
      metadata: mapValues(dictOf(given.metadata), textOf),
      tags: given.tags,
      user_data: given.user_data ? Buffer.from(textOf(given.user_data)).toString('base64') : undefined,
    }
    return textOf(dig(ask(agent, nova, 'POST /servers', {}, { server }), ['server', 'id']))
  },
  update(agent, { id, properties: given }, changed) {
    const put = (part: string, body: Dict) => ask(agent, nova, `PUT /servers/:id${part}`, { id }, body)
    if (changed.includes('name') && given.name) put('', { server: { name: given.name } })
    if (changed.includes('tags')) put('/tags', { tags: listOf(given.tags) })
    if (changed.includes('metadata'))
      put('/metadata', { metadata: mapValues(dictOf(given.metadata), textOf) })
  },
  remove(agent, { id }) {
    if (serverOf(agent, id)) ask(agent, nova, 'DELETE /servers/:id', { id })
  },
  act(agent, { id, action }) {
    const isSuspended = serverOf(agent, id)?.vmState === 'suspended'
    if (isSuspended !== (action === 'SUSPEND')) act(agent, id, { [action.toLowerCase()]: null })
  },
  exists: (agent, id) => serverOf(agent, id) !== undefined,
  busyUntil(agent, { id, action, properties }) {
    const due = agent.cloud.transitions.get(id)?.due
    if (due !== undefined || action === 'DELETE') return due
    const server = serverOf(agent, id) ?? refuse(`Instance ${id} could not be found.`, 'NotFound')
    if (server.vmState === 'error')
      refuse(`Went to status ERROR due to "Message: ${server.fault?.message}, Code: 500"`, 'ResourceInError')
    if (action !== 'UPDATE') return undefined
    // A resize and a rebuild each take their turn, once the server is at rest.
    const flavorRef = idFor(agent, 'nova.flavor', textOf(properties.flavor))
    const imageRef = idFor(agent, 'glance.image', textOf(properties.image))
    if (server.vmState === 'resized') act(agent, id, { confirmResize: null })
    else if (server.flavor.id !== flavorRef) {
      const last = server.actions.at(-1)
      if (last?.action === 'resize' && last.failed) refuse(`Resizing to '${flavorRef}' failed`, 'Error')
      act(agent, id, { resize: { flavorRef } })
    } else if (server.imageId !== imageRef) act(agent, id, { rebuild: { imageRef } })
    return agent.cloud.transitions.get(id)?.due
  },
  attributes: {
    name: (agent, { id }) => serverOf(agent, id)?.name,
    addresses,
    networks,
    first_address: (agent, resource) => Object.values(networks(agent, resource))[0]?.[0] ?? '',
  },
}
