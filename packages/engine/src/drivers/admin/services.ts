/** The nova-compute service of each host. */
import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, nova, requireAdmin } from '../../context.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep } from '../../step.ts'
import { maybeText } from '../wire.ts'

/** From here on, services and hypervisors have ids that are unique across cells. */
export const BY_UUID = { min: '2.53' }

// A service in a cell that is down has only a host and the status UNKNOWN.
const schema = z.object({
  id: maybeText,
  host: z.string(),
  zone: maybeText,
  state: maybeText,
  status: z.string(),
  disabled_reason: maybeText,
  forced_down: z.boolean().default(false),
})
export type Service = z.infer<typeof schema>

export async function listServices(ctx: Context, host?: string): Promise<Service[]> {
  requireAdmin(ctx)
  const query = { binary: 'nova-compute', host }
  const all = await nova(ctx).list('/os-services', { key: 'services', schema, query, version: BY_UUID })
  return all.filter((service) => service.host === (host ?? service.host))
}

async function getService(ctx: Context, host: string): Promise<Service> {
  const [service] = await listServices(ctx, host)
  if (!service?.id) throw new ProblemError('notFound', `Nova cannot find the host ${host}.`)
  return service
}

/** Without a reason, it enables the host. Sending it twice does no harm. */
export const setService = defineStep<{ reason?: string }>('host.service', {
  async call({ ctx, id, args: { reason } }) {
    const body = reason ? { status: 'disabled', disabled_reason: reason } : { status: 'enabled' }
    const service = await getService(ctx, id)
    return nova(ctx).request('PUT', path`/os-services/${service.id ?? ''}`, { body, version: BY_UUID })
  },
})
