import { SERVICE_LABELS } from '@sextant/openstack'
import type { Kind, Support } from '@sextant/resources'

import type { Context } from './context.ts'

/** The inputs of a kind that this cloud cannot take, each with the reason. */
export async function readSupport(ctx: Context, kind: Kind): Promise<Support> {
  const service = ctx.connection.service(kind.service)
  const unsupported: Support['unsupported'] = {}
  for (const { name, needs } of kind.inputFields) {
    if (!needs || (await service.supports(needs))) continue
    const range = needs.min ? `${needs.min} or newer` : `${needs.max} or older`
    unsupported[name] =
      `This needs ${SERVICE_LABELS[kind.service]} API ${range}, which this cloud does not offer.`
  }
  return { unsupported }
}
