import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, route, type Call } from '../frame/route.ts'
import { findServer, metadata, policy, requireIdle } from './common.ts'
import type { Server } from './model.ts'
import { checkMetadataQuota } from './quotas.ts'

const PATH = '/servers/:id/metadata'
const whole = z.strictObject({ metadata })

function store(call: Call, server: Server, items: Server['metadata'], verb = 'update metadata') {
  requireIdle(call, server, verb, ['active', 'stopped', 'paused', 'suspended'])
  checkMetadataQuota(call.cloud, server.projectId, items)
  return call.cloud.servers.update(server.id, { metadata: items, updatedAt: call.now }).metadata
}

function existingKey(call: Call, server: Server): string {
  const key = call.param('key')
  return Object.hasOwn(server.metadata, key) ? key : fail(404, 'Metadata item was not found')
}

export const serverMetadataRoutes = [
  route(`GET ${PATH}`, policy.reader('server-metadata:index'), (call) =>
    ok({ metadata: findServer(call).metadata }),
  ),
  route(`POST ${PATH}`, policy.member('server-metadata:create'), (call) => {
    const server = findServer(call)
    return ok({ metadata: store(call, server, { ...server.metadata, ...call.body(whole).metadata }) })
  }),
  route(`PUT ${PATH}`, policy.member('server-metadata:update_all'), (call) =>
    ok({ metadata: store(call, findServer(call), call.body(whole).metadata) }),
  ),
  route(`GET ${PATH}/:key`, policy.reader('server-metadata:show'), (call) => {
    const server = findServer(call)
    const key = existingKey(call, server)
    return ok({ meta: { [key]: server.metadata[key] } })
  }),
  route(`PUT ${PATH}/:key`, policy.member('server-metadata:update'), (call) => {
    const server = findServer(call)
    const { meta } = call.body(z.strictObject({ meta: metadata }))
    if (Object.keys(meta).join() !== call.param('key')) fail(400, 'Request body and URI mismatch')
    store(call, server, { ...server.metadata, ...meta })
    return ok({ meta })
  }),
  route(`DELETE ${PATH}/:key`, policy.member('server-metadata:delete'), (call) => {
    const server = findServer(call)
    const { [existingKey(call, server)]: _dropped, ...kept } = server.metadata
    store(call, server, kept, 'delete metadata')
    return { status: 204 }
  }),
]
