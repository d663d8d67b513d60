import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, route, since, type Call } from '../frame/route.ts'
import { findServer, policy, requireVmState, tags } from './common.ts'
import type { Server } from './model.ts'

const PATH = '/servers/:id/tags'

/** Tags live in a table of their own, so changing them leaves the server's `updated` alone. */
function store(call: Call, server: Server, verb: string, list: string[]): string[] {
  requireVmState(server, verb, ['active', 'stopped', 'paused', 'suspended'])
  return call.cloud.servers.update(server.id, { tags: list }).tags
}

function existingTag(call: Call, server: Server): string {
  const tag = call.param('tag')
  return server.tags.includes(tag) ? tag : fail(404, `Instance ${server.id} has no tag '${tag}'`)
}

export const serverTagRoutes = since(
  26,
  route(`GET ${PATH}`, policy.reader('os-server-tags:index'), (call) => ok({ tags: findServer(call).tags })),
  route(`PUT ${PATH}`, policy.member('os-server-tags:update_all'), (call) =>
    ok({ tags: store(call, findServer(call), 'update tags', call.body(z.strictObject({ tags })).tags) }),
  ),
  route(`DELETE ${PATH}`, policy.member('os-server-tags:delete_all'), (call) => {
    store(call, findServer(call), 'delete tags', [])
    return { status: 204 }
  }),
  route(`GET ${PATH}/:tag`, policy.reader('os-server-tags:show'), (call) => {
    existingTag(call, findServer(call))
    return { status: 204 }
  }),
  route(`PUT ${PATH}/:tag`, policy.member('os-server-tags:update'), (call) => {
    const [server, tag] = [findServer(call), call.param('tag')]
    const parsed = tags.safeParse([...new Set([...server.tags, tag])])
    store(
      call,
      server,
      'update tag',
      parsed.data ?? fail(400, `Tag '${tag}' is invalid. ${parsed.error?.issues[0]?.message}`),
    )
    return { status: server.tags.includes(tag) ? 204 : 201 }
  }),
  route(`DELETE ${PATH}/:tag`, policy.member('os-server-tags:delete'), (call) => {
    const server = findServer(call)
    const tag = existingTag(call, server)
    store(
      call,
      server,
      'delete tag',
      server.tags.filter((other) => other !== tag),
    )
    return { status: 204 }
  }),
)
