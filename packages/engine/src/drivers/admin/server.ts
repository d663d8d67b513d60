import { OpenStackError, path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import type { Context } from '../../context.ts'
import type { Driver, Live } from '../../driver.ts'
import { isGone, toLives } from '../instance/read.ts'
import { planConfirm, serverActions } from './moves.ts'
import { findServer, type PlacedServer, serverPages } from './read-server.ts'

type Server = typeof kinds.server

/** Projects' names by id. Null: deleted. Left out: Keystone would not say. */
type Owners = Map<string, string | null>

/** Up to this many projects are asked for one by one. */
const FEW = 3
const PATIENCE_MS = 4000

const project = z.object({ id: z.string(), name: z.string() })

async function learnOwners(ctx: Context, servers: PlacedServer[], owners: Owners): Promise<void> {
  const keystone = ctx.connection.service('identity')
  const unknown = () => [...new Set(servers.map((each) => each.tenant_id))].filter((id) => !owners.has(id))
  const limits = { timeoutMs: PATIENCE_MS }
  try {
    if (unknown().length > FEW) {
      const all = await keystone.list('/projects', { key: 'projects', schema: project, ...limits })
      for (const { id, name } of all) owners.set(id, name)
    }
    // Keystone may cut its list short, so only a 404 proves that a project is gone.
    for (const id of unknown()) {
      const found = await keystone.find(path`/projects/${id}`, { schema: z.object({ project }), ...limits })
      owners.set(id, found?.project.name ?? null)
    }
  } catch (error) {
    if (!(error instanceof OpenStackError)) throw error
  }
}

async function toServers(ctx: Context, servers: PlacedServer[], owners: Owners): Promise<Live<Server>[]> {
  const [instances] = await Promise.all([toLives(ctx, servers), learnOwners(ctx, servers, owners)])
  return servers.flatMap(({ tenant_id: projectId, host }, index) => {
    const instance = instances[index]
    if (!instance) return []
    const { id, name, status, statusReason, task, inputs, outputs } = instance
    const owner = owners.get(projectId)
    return {
      id,
      name,
      status,
      statusReason,
      task,
      inputs: {},
      outputs: {
        owner: owner === null ? `Deleted project ${projectId.slice(0, 8)}` : (owner ?? projectId),
        projectId,
        projectDeleted: owner === undefined ? null : owner === null,
        host,
        zone: inputs.availabilityZone ?? null,
        flavor: inputs.flavorName ?? null,
        addresses: outputs.addresses,
        createdAt: outputs.createdAt,
      },
    }
  })
}

async function* listServers(ctx: Context, since?: Date) {
  const owners: Owners = new Map()
  for await (const { items, date } of serverPages(ctx, { 'changes-since': since?.toISOString() })) {
    const present = items.filter((server) => !isGone(server))
    const gone = items.filter(isGone).map(({ id }) => id)
    yield { items: await toServers(ctx, present, owners), gone, date }
  }
}

export const serverDriver: Driver<Server> = {
  kind: kinds.server,
  list: listServers,
  changes: listServers,
  async find(ctx, id) {
    const server = await findServer(ctx, id)
    return server && (await toServers(ctx, [server], new Map()))[0]
  },
  actions: { ...serverActions, confirmResize: planConfirm },
}
