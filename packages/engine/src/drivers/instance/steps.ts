import { path, type VersionRange } from '@sextant/openstack'
import { pairItems } from '@sextant/resources'
import { z } from 'zod'

import { type Context, glance, nova, userOf } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, newSince, type StepRun } from '../../step.ts'
import { leftBehind } from '../port.ts'
import { deleteIfThere, maybeText } from '../wire.ts'
import { readNics, servesRequest } from './nics.ts'
import { readPassword, readServer, serversNamed } from './read.ts'
import { faultOf, isIdle, requireServer } from './server-action.ts'
import { areFree } from './volume-steps.ts'

async function ownServersNamed(ctx: Context, name: string): Promise<string[]> {
  return (await serversNamed(ctx, name))
    .filter((server) => server.user_id === userOf(ctx).id)
    .map((server) => server.id)
}

interface Launch {
  server: { name: string } & Record<string, unknown>
  version: VersionRange
  hints?: object
  nics: Partial<Record<'uuid' | 'port' | 'fixedIpV4' | 'fixedIpV6', string>>[]
  /** The existing volumes that it takes. */
  volumes: string[]
  /** The volumes that its predecessor's block devices made, and that it may take over. */
  inherited?: string[]
}

export const launch = defineStep<Launch, string[]>('instance.create', {
  ready: ({ ctx, args }) => areFree(ctx, args.volumes),
  mark: ({ ctx, args }) => ownServersNamed(ctx, args.server.name),
  async call({ ctx, args: { server: asked, hints, version, nics } }) {
    const networks = nics.map(async ({ port: given, uuid, fixedIpV4, fixedIpV6 }) => {
      const address = fixedIpV4 ?? fixedIpV6
      const port = given ?? (await leftBehind(ctx, uuid, address))
      return port ? { port } : { uuid, fixed_ip: address }
    })
    const server = nics.length > 0 ? { ...asked, networks: await Promise.all(networks) } : asked
    const schema = z.object({ server: z.object({ id: z.string() }) })
    const { data, requestId } = await nova(ctx).request('POST', '/servers', {
      body: { server, 'os:scheduler_hints': hints },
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
    const nics = await readNics(
      ctx,
      id,
      Object.values(server.addresses).flatMap((entries) => entries.map(({ addr }) => addr)),
    )
    memo.born = nics.map((nic) => nic.port)
    memo.volumes = [
      ...server['os-extended-volumes:volumes_attached'].map((volume) => volume.id),
      ...(args.inherited ?? []),
    ]
    memo.ports = pairItems(args.nics, nics, servesRequest).flatMap((index) => nics[index]?.port ?? [])
    return true
  },
})

export const destroy = defineStep<{ force?: boolean }>('instance.delete', {
  call: ({ ctx, id, args }) =>
    args.force
      ? nova(ctx).request('POST', path`/servers/${id}/action`, { body: { forceDelete: null } })
      : deleteIfThere(nova(ctx), path`/servers/${id}`),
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

export const relabel = defineStep<{ name?: string; accessIPv4?: string; accessIPv6?: string }>(
  'instance.relabel',
  {
    call: ({ ctx, id, args }) => nova(ctx).request('PUT', path`/servers/${id}`, { body: { server: args } }),
  },
)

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

export const setLock = defineStep<{ action: 'lock' | 'unlock' }>('instance.setLock', {
  call: ({ ctx, id, args }) =>
    nova(ctx).request('POST', path`/servers/${id}/action`, { body: { [args.action]: null } }),
})

export const awaitPassword = defineStep('instance.awaitPassword', {
  call: () => Promise.resolve({}),
  done: async ({ ctx, id }) => (await readPassword(ctx, id)) !== null,
  timeoutMs: 20 * 60_000,
  pollMs: 10_000,
})

async function imagesNamed(ctx: Context, name: string): Promise<{ id: string; status: string }[]> {
  // Glance reads a name with a colon as an operator and its operand.
  const query = { name: name.includes(':') ? undefined : name }
  const images = await glance(ctx).list('/images', {
    key: 'images',
    schema: z.object({ id: z.string(), name: maybeText, status: z.string() }),
    query,
  })
  return images.filter((image) => image.name === name)
}

const newImage = async ({ ctx, args, mark }: StepRun<{ name: string }, string[]>) =>
  (await imagesNamed(ctx, args.name)).find(({ id }) => !mark.includes(id))

export const snapshot = defineStep<{ name: string }, string[]>('instance.snapshot', {
  ready: isIdle,
  mark: async ({ ctx, args }) => (await imagesNamed(ctx, args.name)).map(({ id }) => id),
  call: ({ ctx, id, args }) =>
    nova(ctx).request('POST', path`/servers/${id}/action`, { body: { createImage: args } }),
  look: async (run) => ((await newImage(run)) ? 'arrived' : 'absent'),
  async done(run) {
    const image = await newImage(run)
    // Nova deletes the image of a snapshot that has failed.
    if (!image || image.status === 'killed')
      throw new ProblemError('cloudError', 'Nova accepted the snapshot, but failed to make the image.')
    return image.status === 'active' && isIdle(run)
  },
  timeoutMs: 120 * 60_000,
})
