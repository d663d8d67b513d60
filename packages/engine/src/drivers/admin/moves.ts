/** What an administrator can do to a server, whether it is reached as a server or as an instance. */
import type { Inputs } from '@sextant/resources'

import type { Context } from '../../context.ts'
import type { Draft, Live } from '../../driver.ts'
import { invalid, ProblemError } from '../../problem.ts'
import { toLives } from '../instance/read.ts'
import { localDiskLosses } from '../instance/reshape.ts'
import { confirm, move, resetState, type Way } from './move-steps.ts'
import { getServer, type PlacedServer } from './read-server.ts'
import { listServices } from './services.ts'

const VERBS: Record<Way, string> = {
  'live-migration': 'Live-migrate',
  migrate: 'Cold-migrate',
  evacuate: 'Evacuate',
}

export const instanceOf = ({ id, tenant_id }: PlacedServer) => ({
  kind: 'instance',
  id,
  owner: `project:${tenant_id}`,
})

const touchesOf = (server: PlacedServer, harms?: boolean): Draft['touches'] => [
  { kind: 'server', id: server.id },
  { ...instanceOf(server), harms },
]

export function planMove(server: PlacedServer, way: Way, from: string, to?: string): Draft {
  const name = server.name || server.id
  return {
    steps: [
      // The server's owners read this label, and Nova keeps the names of hosts from them.
      move(`${VERBS[way]} ${name}`, { way, from, to }),
      ...(way === 'migrate' ? [confirm(`Confirm the migration of ${name}`, { only: way })] : []),
    ],
    downtime: way !== 'live-migration' && server.status === 'ACTIVE',
    touches: touchesOf(server),
  }
}

/** Nova accepts most hopeless moves, and then fails them without a word to the caller. */
async function checkHosts(
  ctx: Context,
  { name, host }: PlacedServer,
  way: Way,
  to?: string,
): Promise<string> {
  const services = await listServices(ctx)
  const refuse = (detail: string) => new ProblemError('conflict', detail)
  if (!host) throw refuse(`${name} is on no host.`)
  const isUp = services.some((each) => each.host === host && each.state === 'up')
  if (isUp && way === 'evacuate')
    throw refuse(
      `${name} can be evacuated only while its host is down, and ${host} is up. Migrate it instead.`,
    )
  if (!isUp && way !== 'evacuate') throw refuse(`${host} is down, so ${name} can only be evacuated.`)
  if (!to) return host

  const target = services.find((each) => each.host === to)
  const message =
    (!target && `There is no host named ${to}.`) ||
    (to === host && `It is on ${to} already.`) ||
    (target?.state !== 'up' && `${to} is down.`) ||
    (target?.status === 'disabled' && `${to} is disabled.`)
  if (message) throw invalid({ path: 'host', message })
  return host
}

const moving =
  (way: Way) =>
  async ({ id }: Pick<Live, 'id'>, args: Inputs, ctx: Context): Promise<Draft> => {
    const server = await getServer(ctx, id)
    const to = typeof args.host === 'string' ? args.host : undefined
    const draft = planMove(server, way, await checkHosts(ctx, server, way, to), to)
    if (way !== 'evacuate') return draft
    const losses = (await toLives(ctx, [server])).flatMap(localDiskLosses)
    const kept = 'It keeps its addresses and volumes, and any disk that lies on storage shared between hosts.'
    return { ...draft, losses, warnings: [kept], touches: touchesOf(server, losses.length > 0) }
  }

export const serverActions = {
  liveMigrate: moving('live-migration'),
  migrate: moving('migrate'),
  evacuate: moving('evacuate'),
  resetState: async (
    { id, name }: Pick<Live, 'id' | 'name'>,
    args: Inputs,
    ctx: Context,
  ): Promise<Draft> => ({
    steps: [resetState(`Record ${name} as ${String(args.state)}`, { state: String(args.state) })],
    touches: touchesOf(await getServer(ctx, id)),
  }),
}

export async function planConfirm({ id, name }: Pick<Live, 'id' | 'name'>, _args: Inputs, ctx: Context) {
  return {
    steps: [confirm(`Confirm the resize of ${name}`, {})],
    touches: touchesOf(await getServer(ctx, id)),
  }
}
