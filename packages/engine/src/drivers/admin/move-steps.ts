/** The calls that move a server of any project, and that repair its record. */
import { OpenStackError, path, type VersionRange } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, nova } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, type StepRun } from '../../step.ts'
import { faultOf, loggedSince, readLog } from '../instance/server-action.ts'
import { maybeText } from '../wire.ts'
import { findServer, getServer } from './read-server.ts'

/** Each is named as in the server's action log. */
export type Way = 'live-migration' | 'migrate' | 'evacuate'

// Before these versions, naming a host goes around the scheduler's checks, or cannot be done.
const CALLS: Record<Way, (host?: string) => { body: object; version: VersionRange }> = {
  'live-migration': (host) => ({
    body: { 'os-migrateLive': { host: host ?? null, block_migration: 'auto' } },
    version: { min: '2.30' },
  }),
  migrate: (host) => ({ body: { migrate: host ? { host } : null }, version: host ? { min: '2.56' } : {} }),
  evacuate: (host) => ({ body: { evacuate: { host } }, version: { min: '2.29' } }),
}

const act = (ctx: Context, id: string, call: { body: object; version?: VersionRange }) =>
  nova(ctx).request('POST', path`/servers/${id}/action`, call)

async function isIdle({ ctx, id }: StepRun<object>): Promise<boolean> {
  return !(await findServer(ctx, id))?.['OS-EXT-STS:task_state']
}

/** Nova tells why from 2.84, and the failure is worth reporting without it. */
async function reasonOf(ctx: Context, id: string, requestId: string): Promise<string | null | undefined> {
  const events = z.array(z.object({ details: maybeText }))
  const call = { schema: z.object({ instanceAction: z.object({ events }) }), version: { min: '2.84' } }
  try {
    const { instanceAction } = await nova(ctx).get(
      path`/servers/${id}/os-instance-actions/${requestId}`,
      call,
    )
    return instanceAction.events.find((event) => event.details)?.details
  } catch (error) {
    if (error instanceof OpenStackError) return undefined
    throw error
  }
}

interface Move {
  way: Way
  to?: string
  /** The host to leave. A server that is no longer there by its turn is left alone. */
  from: string
}

/** The newest entry of the action log before the call. Null if there is nothing to do. */
type Mark = { last: string | null } | null

export const move = defineStep<Move, Mark>('server.move', {
  ready: isIdle,
  async mark({ ctx, id, args }) {
    if ((await findServer(ctx, id))?.host !== args.from) return null
    return { last: (await readLog(ctx, id))[0]?.request_id ?? null }
  },
  call: async ({ ctx, id, args, mark }) => (mark ? act(ctx, id, CALLS[args.way](args.to)) : {}),
  look: async (run) =>
    !run.mark || (await loggedSince(run, run.args.way, run.mark.last)) ? 'arrived' : 'absent',
  async done(run) {
    const { ctx, id, args, mark } = run
    if (!mark) return true
    const server = await getServer(ctx, id)
    if (server['OS-EXT-STS:task_state']) return false
    if (server.status === 'ERROR') throw faultOf(server, `${server.name} went into error`)
    if (server.host !== args.from || server.status === 'VERIFY_RESIZE') return true
    const entry = await loggedSince(run, args.way, mark.last)
    // An evacuation clears its task a moment before it records the new host.
    if (args.way === 'evacuate' && !entry?.message) return false
    const reason = entry && (await reasonOf(ctx, id, entry.request_id))
    throw new ProblemError(
      'cloudError',
      `Nova gave up and left ${server.name} where it was. ${reason?.trim() ?? 'No other host may be able to take it.'}`,
    )
  },
  // Copying the memory or the disks of a large server takes hours.
  timeoutMs: 6 * 3_600_000,
})

/** `only`: the logged action that may be confirmed, so that its owner's own resize is not. */
export const confirm = defineStep<{ only?: Way }, Mark>('server.confirm', {
  ready: isIdle,
  async mark({ ctx, id, args: { only } }) {
    if ((await findServer(ctx, id))?.status !== 'VERIFY_RESIZE') return null
    const log = await readLog(ctx, id)
    const pending = log.find(({ action }) => action === 'migrate' || action === 'resize')
    return only && pending?.action !== only ? null : { last: log[0]?.request_id ?? null }
  },
  call: async ({ ctx, id, mark }) => (mark ? act(ctx, id, { body: { confirmResize: null } }) : {}),
  look: async (run) =>
    !run.mark || (await loggedSince(run, 'confirmResize', run.mark.last)) ? 'arrived' : 'absent',
  async done({ ctx, id, mark }) {
    const server = mark && (await getServer(ctx, id))
    if (server?.status === 'ERROR') throw faultOf(server, `${server.name} went into error`)
    return server?.status !== 'VERIFY_RESIZE'
  },
})

export const resetState = defineStep<{ state: string }>('server.resetState', {
  call: ({ ctx, id, args: { state } }) => act(ctx, id, { body: { 'os-resetState': { state } } }),
  // Nova has written it by the time it answers, and logs nothing.
  async look({ ctx, id, args }) {
    const server = await getServer(ctx, id)
    return server['OS-EXT-STS:vm_state'] === args.state && !server['OS-EXT-STS:task_state']
      ? 'arrived'
      : 'absent'
  },
})
