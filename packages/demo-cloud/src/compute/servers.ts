import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, route, type Call } from '../frame/route.ts'
import {
  accessAddresses,
  description,
  diskConfig,
  displayName,
  fieldIf,
  findServer,
  policy,
  requireUnlocked,
} from './common.ts'
import type { Server } from './model.ts'
import { beginTask } from './server-tasks.ts'
import { serverDetail } from './server-view.ts'
import { zoneOf } from './zones.ts'

const changes = (version: number) =>
  z.strictObject({
    server: z.strictObject({
      name: displayName.optional(),
      ...accessAddresses,
      ...diskConfig,
      description: fieldIf(version >= 19, 'description', description),
      hostname: fieldIf(version >= 90, 'hostname', z.hostname()),
      pinned_availability_zone: fieldIf(version >= 104, 'pinned_availability_zone', z.string().nullable()),
    }),
  })

function update(call: Call) {
  const server = findServer(call)
  const {
    'OS-DCF:diskConfig': _,
    pinned_availability_zone,
    ...patch
  } = call.body(changes(call.version)).server
  const pinnedZone = pinned_availability_zone === undefined ? server.pinnedZone : pinned_availability_zone
  if (pinnedZone && pinnedZone !== server.pinnedZone && pinnedZone !== zoneOf(server.host)) {
    fail(409, `Instance ${server.id} can only be pinned to the availability zone that it is in.`)
  }
  const updated = call.cloud.servers.update(server.id, { ...patch, pinnedZone, updatedAt: call.now })
  return ok({ server: serverDetail(call, updated, 'change') })
}

export function deleteServer(call: Call, server: Server): void {
  requireUnlocked(call, server)
  if (server.taskState !== 'deleting') beginTask(call, server, 'delete', 'deleting')
}

export const serverRoutes = [
  route('GET /servers/:id', policy.reader('servers:show'), (call) =>
    ok({ server: serverDetail(call, findServer(call), 'show') }),
  ),
  route('PUT /servers/:id', policy.member('servers:update'), update),
  route('DELETE /servers/:id', policy.member('servers:delete'), (call) => {
    deleteServer(call, findServer(call))
    return { status: 204 }
  }),
]
