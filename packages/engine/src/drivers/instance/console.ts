/** Looking into an instance: its console, and what Nova has done to it. */
import { path } from '@sextant/openstack'
import { type ActionLog, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { missing } from '../../tracking.ts'
import { readServer } from './read.ts'
import { readLog } from './server-action.ts'

/** An admin's token would reach any project's instance. */
async function requireOwn(ctx: Context, id: string): Promise<void> {
  if (!(await readServer(ctx, id))) throw missing(kinds.instance, id)
}

export async function readConsoleLog(ctx: Context, id: string, lines = 1000): Promise<{ output: string }> {
  await requireOwn(ctx, id)
  const call = {
    body: { 'os-getConsoleOutput': { length: lines } },
    schema: z.object({ output: z.string().nullable() }),
  }
  return { output: (await nova(ctx).request('POST', path`/servers/${id}/action`, call)).data.output ?? '' }
}

export async function openConsole(ctx: Context, id: string): Promise<{ url: string }> {
  await requireOwn(ctx, id)
  const { data } = await nova(ctx).request('POST', path`/servers/${id}/remote-consoles`, {
    body: { remote_console: { protocol: 'vnc', type: 'novnc' } },
    schema: z.object({ remote_console: z.object({ url: z.string() }) }),
    version: { min: '2.6' },
  })
  const { url } = data.remote_console
  if (!/^https?:\/\//i.test(url))
    throw new ProblemError('cloudError', 'Nova gave a console address that a browser cannot open.')
  return { url }
}

export async function readActionLog(ctx: Context, id: string): Promise<ActionLog> {
  await requireOwn(ctx, id)
  const entries = await readLog(ctx, id)
  return {
    items: entries.map((entry) => ({
      action: entry.action,
      requestId: entry.request_id,
      userId: entry.user_id,
      at: entry.start_time,
      failed: entry.message !== null,
    })),
  }
}
