import { path } from '@sextant/openstack'
import { formatAmount, isObject, kinds } from '@sextant/resources'
import { z } from 'zod'

import { nova } from '../../context.ts'
import type { Draft, Removing, Succession, Updating } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { usageOf } from './create.ts'
import type { Facts, Instance } from './read.ts'
import { destroy } from './steps.ts'
import { describeRootDisk } from './update.ts'

const volumesSchema = z.object({
  server: z.object({
    'os-extended-volumes:volumes_attached': z.array(
      z.object({ id: z.string(), delete_on_termination: z.boolean().optional() }),
    ),
  }),
})

async function describeVolumes({
  ctx,
  live,
  find,
}: Removing<Instance, Facts>): Promise<{ text: string; doomed: boolean }[]> {
  if (live.outputs.volumes.length === 0) return []
  const { server } = await nova(ctx).get(path`/servers/${live.id}`, { schema: volumesSchema })
  return Promise.all(
    server['os-extended-volumes:volumes_attached'].map(
      async ({ id, delete_on_termination: doomed = false }) => {
        const volume = await find(kinds.volume, id)
        const size = volume?.outputs.size ? `${formatAmount(volume.outputs.size, 'GiB')} ` : ''
        return { text: `${size}volume ${volume?.name || id}`, doomed }
      },
    ),
  )
}

export async function planRemove(planning: Removing<Instance, Facts>): Promise<Draft> {
  const { live } = planning
  const volumes = await describeVolumes(planning)
  const addresses = (type: string) =>
    live.outputs.addresses.filter((each) => each.type === type).map((each) => each.address)
  const fixed = addresses('fixed')
  return {
    steps: [destroy(`Delete ${live.name}`, {}, { removes: true })],
    losses: [
      live.inputs.imageId ? `${describeRootDisk(live)}.` : `The instance ${live.name}.`,
      ...volumes
        .filter((each) => each.doomed)
        .map(({ text }) => `Everything on the ${text}, which is deleted with it.`),
      ...(fixed.length > 0 ? [`Its hold on ${fixed.join(', ')}.`] : []),
    ],
    warnings: [
      ...volumes.filter((each) => !each.doomed).map(({ text }) => `The ${text} is detached and kept.`),
      ...addresses('floating').map(
        (address) => `The floating IP ${address} stays in the project, leading nowhere.`,
      ),
    ],
    downtime: live.status === 'ACTIVE',
    usage: usageOf(live.outputs, -1),
  }
}

export function planSuccession({
  live,
  wanted,
  changed,
  tracked,
}: Updating<Instance, Facts>): Succession<Instance> {
  if (live.outputs.volumes.length > 0 || live.outputs.addresses.some((each) => each.type === 'floating')) {
    throw new ProblemError(
      'conflict',
      `This change replaces ${live.name}, which has volumes or floating IPs. Detach them first.`,
    )
  }
  // An address that the cloud picked is not kept, so that the old instance can serve until the new one is up.
  const declared = tracked?.resolved.networks
  const wasAskedFor = (address?: string) =>
    Array.isArray(declared) && declared.some((nic) => isObject(nic) && nic.fixedIpV4 === address)
  const networks = wanted.networks?.map((nic) => ({
    ...nic,
    fixedIpV4:
      !nic.port && (changed.has('networks') || wasAskedFor(nic.fixedIpV4)) ? nic.fixedIpV4 : undefined,
  }))
  const holds = (nic: NonNullable<typeof networks>[number]) =>
    live.facts?.nics.some(
      ({ port, addresses }) => port === nic.port || addresses.some((address) => address === nic.fixedIpV4),
    )
  return {
    inputs: { networks },
    deleteFirst: networks?.some(holds),
    losses: live.outputs.addresses
      .filter(({ address }) => !live.facts?.nics.some((nic) => nic.addresses.includes(address)))
      .map(
        ({ address, network }) =>
          `Its interface on ${network} (${address}), which was attached apart from its networks and is not copied.`,
      ),
  }
}
