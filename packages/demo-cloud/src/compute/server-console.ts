import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { ok, openRoute, route, since, type Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { bootLog } from './boot-log.ts'
import { findServer, integerFrom, policy } from './common.ts'
import type { Server } from './model.ts'

const PAGE = '/vnc_auto.html'

function requireHost(server: Server): void {
  if (!server.host) fail(409, `Instance ${server.id} is not ready`)
}

export function consoleOutput(call: Call, server: Server): Reply {
  const request = z.object({ 'os-getConsoleOutput': z.strictObject({ length: integerFrom(-1).nullish() }) })
  const length = call.body(request)['os-getConsoleOutput'].length ?? -1
  requireHost(server)
  const lines = bootLog(call.cloud, server)
  return ok({ output: lines.slice(length === -1 ? 0 : Math.max(lines.length - length, 0)).join('\n') })
}

function consoleUrl(call: Call, server: Server, type: string): string {
  if (type !== 'novnc') fail(400, `Unavailable console type ${type}.`)
  requireHost(server)
  return `${call.root}${PAGE}?path=${encodeURIComponent(`?token=${randomUUID()}`)}`
}

export function vncConsole(call: Call, server: Server): Reply {
  if (call.version >= 6) fail(404, 'The resource could not be found.')
  const { type } = call.body(z.object({ 'os-getVNCConsole': z.strictObject({ type: z.string() }) }))[
    'os-getVNCConsole'
  ]
  return ok({ console: { type, url: consoleUrl(call, server, type) } })
}

const request = z.strictObject({
  remote_console: z.strictObject({
    protocol: z.enum(['vnc', 'spice', 'rdp', 'serial', 'mks']),
    type: z.string(),
  }),
})

export const serverConsoleRoutes = since(
  6,
  route('POST /servers/:id/remote-consoles', policy.member('os-remote-consoles'), (call) => {
    const given = call.body(request).remote_console
    return ok({ remote_console: { ...given, url: consoleUrl(call, findServer(call), given.type) } })
  }),
)

export const consolePageRoute = openRoute(`GET ${PAGE}`, () =>
  ok({ message: "The demo cloud's servers have no screen. On a real cloud, the remote console opens here." }),
)
