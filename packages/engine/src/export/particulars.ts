/** What code needs to know of a few kinds, beyond their inputs. */
import { path } from '@sextant/openstack'
import { ALL_EGRESS, includesEqual, type Inputs, type KindName } from '@sextant/resources'
import { z } from 'zod'

import { type Context, neutron, nova } from '../context.ts'
import type { Live } from '../driver.ts'
import type { Facts } from '../drivers/instance/read.ts'
import { ruleSchema } from '../drivers/security-rule-wire.ts'
import { maybeText } from '../drivers/wire.ts'
import type { Tracked } from '../store.ts'

interface Particulars {
  /** Laid over the present ones. */
  inputs: Inputs
  /** What the provider reads, and no declaration has. */
  outputs?: Inputs
  heldRules?: Record<string, Inputs>
}

type Reader = (ctx: Context, live: Live, tracked?: Tracked) => Particulars | Promise<Particulars>

/** How a boot volume came to be is not told, but the volume itself would start the same instance. */
const instance: Reader = (_ctx, live, tracked) => {
  const { bootVolume: uuid, nics = [] } = (live.facts ?? {}) as Facts
  const isUntold = uuid && !tracked?.resolved.blockDevices
  return {
    inputs: isUntold ? { blockDevices: [{ sourceType: 'volume', uuid, bootIndex: 0 }] } : {},
    outputs: { allSecurityGroupIds: nics.flatMap(({ groups }) => groups ?? []) },
  }
}

const floatingIp: Reader = async (ctx, { id }) => {
  const schema = z.object({ floatingip: z.object({ description: maybeText }) })
  return { inputs: {}, outputs: (await neutron(ctx).get(path`/floatingips/${id}`, { schema })).floatingip }
}

/** The provider replaces a key pair over a line end, which the input leaves out. */
const keypair: Reader = async (ctx, { id }) => {
  const schema = z.object({ keypair: z.object({ public_key: z.string() }) })
  return {
    inputs: { publicKey: (await nova(ctx).get(path`/os-keypairs/${id}`, { schema })).keypair.public_key },
  }
}

const securityGroup: Reader = async (ctx, { id, inputs }, tracked) => {
  const rules = z.array(ruleSchema.extend({ description: maybeText }))
  const schema = z.object({ security_group: z.object({ security_group_rules: rules }) })
  const { security_group: group } = await neutron(ctx).get(path`/security-groups/${id}`, { schema })
  const held = group.security_group_rules.map((rule): [string, Inputs] => [
    rule.id,
    {
      protocol: rule.protocol,
      portRangeMin: rule.port_range_min,
      portRangeMax: rule.port_range_max,
      remoteIpPrefix: rule.remote_ip_prefix,
      description: rule.description,
    },
  ])
  const isAsBorn =
    !tracked?.resolved.deleteDefaultRules &&
    ALL_EGRESS.every(
      (rule) => includesEqual(inputs.rules, rule) && !includesEqual(tracked?.resolved.rules, rule),
    )
  return {
    inputs: isAsBorn
      ? { rules: [inputs.rules].flat().filter((rule) => !includesEqual(ALL_EGRESS, rule)) }
      : { deleteDefaultRules: true },
    heldRules: Object.fromEntries(held),
  }
}

const READERS: Partial<Record<KindName, Reader>> = { instance, floatingIp, keypair, securityGroup }

export async function readParticulars(
  ctx: Context,
  kind: string,
  live: Live,
  tracked?: Tracked,
): Promise<Particulars> {
  return (await READERS[kind as KindName]?.(ctx, live, tracked)) ?? { inputs: {} }
}
