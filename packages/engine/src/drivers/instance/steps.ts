import { path, type VersionRange } from '@sextant/openstack'
import { pairItems } from '@sextant/resources'
import { z } from 'zod'

import { type Context, neutron, nova, userOf } from '../../context.ts'
import { defineStep, newSince } from '../../step.ts'
import { deleteIfThere } from '../wire.ts'
import { type NicRequest, nicSchema, readNics, rememberedPorts, servesRequest } from './nics.ts'
import { readGroups, readServer, serversNamed } from './read.ts'
import { faultOf, isIdle, requireServer } from './server-action.ts'

async function ownServersNamed(ctx: Context, name: string): Promise<string[]> {
  return (await serversNamed(ctx, name))
    .filter((server) => server.user_id === userOf(ctx).id)
    .map((server) => server.id)
}

interface Launch {
  server: { name: string } & Record<string, unknown>
  version: VersionRange
  nics: NicRequest[]
}

export const launch = defineStep<Launch, string[]>('instance.create', {
  mark: ({ ctx, args }) => ownServersNamed(ctx, args.server.name),
  async call({ ctx, args: { server, version } }) {
    const schema = z.object({ server: z.object({ id: z.string() }) })
    const { data, requestId } = await nova(ctx).request('POST', '/servers', {
      body: { server },
      version,
      schema,
    })
    return { requestId, id: data.server.id }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await ownServersNamed(ctx, args.server.name)),
  async done({ ctx, id, args, memo }) {
    const server = await requireServer(ctx, id)
    if (server.status === 'ERROR') throw faultOf(server, 'The instance failed to build')
    if (server.status === 'BUILD') return false
    const nics = args.nics.length > 0 ? await readNics(ctx, id) : []
    memo.ports = pairItems(args.nics, nics, servesRequest).flatMap((index) => nics[index]?.port ?? [])
    return true
  },
})

export const destroy = defineStep('instance.delete', {
  call: ({ ctx, id }) => deleteIfThere(nova(ctx), path`/servers/${id}`),
  async look({ ctx, id }) {
    const server = await readServer(ctx, id)
    return !server || server['OS-EXT-STS:task_state'] === 'deleting' ? 'arrived' : 'absent'
  },
  async done({ ctx, id }) {
    const server = await readServer(ctx, id)
    if (server?.status === 'ERROR' && server['OS-EXT-STS:task_state'] === null)
      throw faultOf(server, 'The instance could not be deleted')
    return !server
  },
})

export const rename = defineStep<{ name: string }>('instance.rename', {
  call: ({ ctx, id, args }) => nova(ctx).request('PUT', path`/servers/${id}`, { body: { server: args } }),
})

/** POST merges, where PUT would erase the keys of others. */
export const setMetadata = defineStep<{ metadata: Record<string, string> }>('instance.setMetadata', {
  ready: isIdle,
  call: ({ ctx, id, args }) => nova(ctx).request('POST', path`/servers/${id}/metadata`, { body: args }),
})

export const dropMetadata = defineStep<{ key: string }>('instance.dropMetadata', {
  ready: isIdle,
  call: ({ ctx, id, args }) => deleteIfThere(nova(ctx), path`/servers/${id}/metadata/${args.key}`),
})

export const setTags = defineStep<{ add: string[]; drop: string[] }>('instance.setTags', {
  ready: isIdle,
  async call({ ctx, id, args }) {
    const kept = (await requireServer(ctx, id)).tags.filter((tag) => !args.drop.includes(tag))
    const body = { tags: [...new Set([...kept, ...args.add])] }
    return nova(ctx).request('PUT', path`/servers/${id}/tags`, { body, version: { min: '2.26' } })
  },
})

export const setPassword = defineStep<{ adminPass: string }>('instance.setPassword', {
  ready: isIdle,
  call: ({ ctx, id, args }) =>
    nova(ctx).request('POST', path`/servers/${id}/action`, { body: { changePassword: args } }),
})

export const setGroup = defineStep<{ group: string; member: boolean }>('instance.setGroup', {
  ready: isIdle,
  call: ({ ctx, id, args: { group, member } }) =>
    nova(ctx).request('POST', path`/servers/${id}/action`, {
      body: { [member ? 'addSecurityGroup' : 'removeSecurityGroup']: { name: group } },
    }),
  look: async ({ ctx, id, args }) =>
    (await readGroups(ctx, id)).some((group) => [group.id, group.name].includes(args.group)) === args.member
      ? 'arrived'
      : 'absent',
})

export const attachNic = defineStep<NicRequest, string[]>('instance.attachNic', {
  ready: isIdle,
  mark: async ({ ctx, id }) => (await readNics(ctx, id)).map((nic) => nic.port),
  call({ ctx, id, args: { port, uuid, fixedIpV4 } }) {
    const interfaceAttachment = port
      ? { port_id: port }
      : { net_id: uuid, fixed_ips: fixedIpV4 && [{ ip_address: fixedIpV4 }] }
    return nova(ctx).request('POST', path`/servers/${id}/os-interface`, { body: { interfaceAttachment } })
  },
  async done({ ctx, id, args, mark, memo }) {
    const added = (await readNics(ctx, id)).find(
      (nic) => !mark.includes(nic.port) && servesRequest(args, nic),
    )
    if (added) memo.ports = [...(rememberedPorts(memo) ?? []), added.port]
    return added !== undefined
  },
})

export const detachNic = defineStep<{ port: string }>('instance.detachNic', {
  ready: isIdle,
  call: ({ ctx, id, args }) => deleteIfThere(nova(ctx), path`/servers/${id}/os-interface/${args.port}`),
  async done({ ctx, id, args, memo }) {
    const schema = z.object({ interfaceAttachment: nicSchema })
    if (await nova(ctx).find(path`/servers/${id}/os-interface/${args.port}`, { schema })) return false
    memo.ports = rememberedPorts(memo)?.filter((port) => port !== args.port)
    return true
  },
  timeoutMs: 10 * 60_000,
})

/** Follows `attachNic`, which has noted the port. */
export const secureNewNic = defineStep<{ groups: string[] }>('instance.secureNewNic', {
  async call({ ctx, args, memo }) {
    const where = path`/ports/${rememberedPorts(memo)?.at(-1) ?? ''}`
    const { port } = await neutron(ctx).get(where, {
      schema: z.object({ port: z.object({ port_security_enabled: z.boolean().nullish() }) }),
    })
    // A port without port security can have no groups.
    if (port.port_security_enabled === false) return {}
    return neutron(ctx).request('PUT', where, { body: { port: { security_groups: args.groups } } })
  },
})
