/** Nova's server actions: accepted at once, carried out later, and recorded in the server's action log. */
import { path, type VersionRange } from '@sextant/openstack'
import { describeStatus } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova, userOf } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, type StepRun } from '../../step.ts'
import { maybeText, time } from '../wire.ts'
import { readFlavorId, readServer, type Server } from './read.ts'

export async function requireServer(ctx: Context, id: string): Promise<Server> {
  const server = await readServer(ctx, id)
  if (!server) throw new ProblemError('notFound', 'The instance has been deleted.')
  return server
}

/** The instance that a step acts on: the one in its arguments or, failing that, its own resource. */
export function serverOf({ id, args }: StepRun<{ instanceId?: string }>): string {
  return args.instanceId ?? id
}

/** Nova refuses nearly everything while a task is running. */
export async function isIdle(run: StepRun<object>): Promise<boolean> {
  const server = await requireServer(run.ctx, serverOf(run))
  return server['OS-EXT-STS:task_state'] === null && server.status !== 'BUILD'
}

export function faultOf(server: Server, what: string): ProblemError {
  return new ProblemError('cloudError', `${what}: ${server.fault?.message ?? 'Nova gives no reason.'}`)
}

const entrySchema = z.object({
  action: z.string(),
  request_id: z.string(),
  user_id: maybeText,
  message: maybeText,
  start_time: time,
})

/** Newest first. */
export async function readLog(ctx: Context, id: string): Promise<z.infer<typeof entrySchema>[]> {
  const schema = z.object({ instanceActions: z.array(entrySchema) })
  return (await nova(ctx).get(path`/servers/${id}/os-instance-actions`, { schema })).instanceActions
}

export interface ServerAction {
  body: Record<string, unknown>
  version?: VersionRange
  /** Its name in the action log. */
  logged: string
  /** The statuses that mean success. */
  reaches: string[]
  /** A status that it lingers in with no task to show for it. */
  lingers?: string
  /** The flavor that it must end on, since a failed resize can fall back without a word. */
  flavorId?: string
  /** What to add to the memo once it is done. */
  notes?: Record<string, unknown>
}

type Run = StepRun<ServerAction, string | null>

/** A step's own entry in the log: by its request id or, if the reply was lost, by what is newer than `mark`. */
export async function loggedSince(
  { ctx, id, requestId }: StepRun<unknown>,
  action: string,
  mark: string | null,
) {
  const log = await readLog(ctx, id)
  if (requestId) return log.find((entry) => entry.request_id === requestId)
  const known = log.findIndex((entry) => entry.request_id === mark)
  const since = known < 0 ? log : log.slice(0, known)
  return since.find((entry) => entry.action === action && entry.user_id === userOf(ctx).id)
}

const ownEntry = (run: Run) => loggedSince(run, run.args.logged, run.mark)

export const serverAction = defineStep<ServerAction, string | null>('instance.action', {
  ready: isIdle,
  mark: async ({ ctx, id }) => (await readLog(ctx, id))[0]?.request_id ?? null,
  call: ({ ctx, id, args: { body, version } }) =>
    nova(ctx).request('POST', path`/servers/${id}/action`, { body, version }),
  look: async (run) => ((await ownEntry(run)) ? 'arrived' : 'absent'),
  async done(run) {
    const { ctx, id, args } = run
    const server = await requireServer(ctx, id)
    if (server['OS-EXT-STS:task_state'] !== null) return false
    if (server.status === 'ERROR') throw faultOf(server, 'The instance went into error')
    const fail = (detail: string) => new ProblemError('cloudError', detail)
    if (args.flavorId && (await readFlavorId(ctx, id)) !== args.flavorId) {
      throw fail(
        'Nova gave up on the resize and left the instance on its old flavor. No host may have room for the new one.',
      )
    }
    if ((await ownEntry(run))?.message)
      throw fail('Nova accepted the request but failed at it, and left the instance as it was.')
    if (args.reaches.includes(server.status)) {
      Object.assign(run.memo, args.notes)
      return true
    }
    if (server.status === args.lingers) return false
    throw fail(
      `Nova accepted the request, but the instance ended up ${describeStatus(server.status).label.toLowerCase()}.`,
    )
  },
})
