/** The actions that only an administrator may take. */
import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { fieldIf, looseBoolean, requireIdle, requireVmState } from './common.ts'
import { isUp } from './hosts.ts'
import type { Server } from './model.ts'
import { beginTask } from './server-tasks.ts'

function checkTarget(call: Call, host: string | null | undefined, status = 400): Server['move'] {
  if (host && !call.cloud.hosts.get(host)) fail(status, `Compute host ${host} could not be found.`)
  return { to: host ?? undefined }
}

function requireHostUp({ cloud }: Call, { host }: Server): void {
  if (!isUp(cloud.hosts.get(host))) fail(409, 'Service is unavailable at this time.')
}

function liveMigrate(call: Call, server: Server): void {
  const fields = z.strictObject({
    host: z.string().nullable(),
    block_migration: z.union([z.literal('auto'), looseBoolean]),
  })
  const { host } = call.body(z.object({ 'os-migrateLive': fields }))['os-migrateLive']
  requireIdle(call, server, 'os-migrateLive', ['active', 'paused'])
  beginTask(call, server, 'live-migration', 'migrating', { move: checkTarget(call, host) })
}

function migrate(call: Call, server: Server): void {
  const fields = z.strictObject({ host: fieldIf(call.version >= 56, 'host', z.string().nullable()) })
  const move = checkTarget(call, call.body(z.object({ migrate: fields.nullable() })).migrate?.host)
  requireIdle(call, server, 'migrate', ['active', 'stopped'])
  requireHostUp(call, server)
  if (move?.to === server.host) fail(400, 'Cannot migrate to the host where the server exists.')
  const { flavor, vmState } = server
  const resize = { from: flavor, to: flavor, vmState, host: server.host }
  beginTask(call, server, 'migrate', 'resize_prep', { move, resize })
}

function evacuate(call: Call, server: Server): Reply {
  const { host } = call.body(z.object({ evacuate: z.strictObject({ host: z.string().optional() }) })).evacuate
  const move = checkTarget(call, host, 404)
  if (host === server.host) fail(400, "The target host can't be the same one.")
  requireVmState(server, 'evacuate', ['active', 'stopped', 'error'])
  if (isUp(call.cloud.hosts.get(server.host))) fail(400, `Compute service of ${server.host} is still in use.`)
  beginTask(call, server, 'evacuate', 'rebuilding', { move })
  return { status: 200 }
}

function resetState(call: Call, server: Server): void {
  const body = z.object({ 'os-resetState': z.strictObject({ state: z.enum(['active', 'error']) }) })
  const vmState = call.body(body)['os-resetState'].state
  call.cloud.servers.update(server.id, { vmState, taskState: null, move: undefined, updatedAt: call.now })
}

export const ADMIN_ACTIONS = new Map<string, [rule: string, (call: Call, server: Server) => Reply | void]>([
  ['os-migrateLive', ['os-migrate-server:migrate_live', liveMigrate]],
  ['migrate', ['os-migrate-server:migrate', migrate]],
  ['evacuate', ['os-evacuate', evacuate]],
  ['os-resetState', ['os-admin-actions:reset_state', resetState]],
])
