/** Servers of any project, as only an administrator may read them. */
import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, nova, requireAdmin } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { isGone, SERVER_PAGES, serverSchema } from '../instance/read.ts'
import { maybeText } from '../wire.ts'

const schema = serverSchema
  .extend({ 'OS-EXT-SRV-ATTR:host': maybeText })
  .transform((server) => ({ ...server, host: server['OS-EXT-SRV-ATTR:host'] }))
export type PlacedServer = z.infer<typeof schema>

export function serverPages(ctx: Context, filter: Record<string, string | undefined>) {
  // For anyone else, some clouds ignore `all_tenants` and answer with one project's servers.
  requireAdmin(ctx)
  const query = { all_tenants: 1, ...filter }
  return nova(ctx).pages('/servers/detail', { key: 'servers', schema, ...SERVER_PAGES, query })
}

export async function serversOn(ctx: Context, host: string): Promise<PlacedServer[]> {
  const all: PlacedServer[] = []
  for await (const { items } of serverPages(ctx, { host })) all.push(...items)
  // Nova drops a filter that its policy does not allow.
  return all
    .filter((server) => server.host === host && !isGone(server))
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
}

export async function findServer(ctx: Context, id: string): Promise<PlacedServer | undefined> {
  requireAdmin(ctx)
  if (id === 'detail') return undefined
  const found = await nova(ctx).find(path`/servers/${id}`, { schema: z.object({ server: schema }) })
  return found?.server.id === id && !isGone(found.server) ? found.server : undefined
}

export async function getServer(ctx: Context, id: string): Promise<PlacedServer> {
  const server = await findServer(ctx, id)
  if (!server) throw new ProblemError('notFound', 'The server has been deleted.')
  return server
}
