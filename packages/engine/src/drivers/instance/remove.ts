import { path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { nova } from '../../context.ts'
import { addUsage, type Draft, type Live, type Planning, type Removing } from '../../driver.ts'
import type { StepDraft } from '../../step.ts'
import { listFloating } from '../floating-ip.ts'
import { describeVolume } from '../volume.ts'
import { orGap, pairId } from '../wire.ts'
import { requireUnlocked, TAKES_NICS } from './checks.ts'
import { usageOf } from './create.ts'
import { detachNic } from './nic-steps.ts'
import { portsLost } from './nics.ts'
import { powerSteps } from './power.ts'
import type { Facts, Instance } from './read.ts'
import { localDiskLosses } from './reshape.ts'
import { describeNic } from './rewire.ts'
import { destroy } from './steps.ts'
import { within } from './timeouts.ts'

const STOP_MS = 3 * 60_000

const schema = z.object({
  server: z.object({
    'os-extended-volumes:volumes_attached': z.array(
      z.object({ id: z.string(), delete_on_termination: z.boolean().optional() }),
    ),
  }),
})

/** What hangs on an instance. `doomed`: the volume is deleted with it. */
export async function readDependants({
  ctx,
  live,
  find,
}: Planning & Pick<Removing<Instance, Facts>, 'live'>) {
  const ports = live.facts?.nics?.map((nic) => nic.port) ?? []
  const attached =
    live.outputs.volumes.length > 0
      ? (await nova(ctx).get(path`/servers/${live.id}`, { schema })).server[
          'os-extended-volumes:volumes_attached'
        ]
      : []
  const volumes = attached.map(async ({ id, delete_on_termination: doomed = false }) => {
    // An instance can be deleted while Cinder is down.
    const volume = await orGap([], [], () => find(kinds.volume, id))
    return { id, doomed, volume, text: describeVolume(id, volume) }
  })
  return {
    volumes: (await Promise.all(volumes)).toSorted((a, b) => a.id.localeCompare(b.id)),
    floating: ports.length > 0 ? await listFloating(ctx, { port_id: ports }) : [],
  }
}

/** A guest that will not shut down is no reason to keep the instance. */
export function shuttingDown({ status }: Live<Instance>, name: string): StepDraft[] {
  const steps = status === 'ACTIVE' ? powerSteps(name, 'active', 'shutoff') : []
  return steps.map((step) => ({ ...step, optional: true, timeoutMs: STOP_MS }))
}

export async function planRemove(planning: Removing<Instance, Facts>): Promise<Draft> {
  const { ctx, live, present, keeps = [] } = planning
  const { id, name } = live
  requireUnlocked(ctx, live)
  const dependants = await readDependants(planning)
  const volumes = dependants.volumes.filter((each) => !keeps.includes(each.id))
  const floating = dependants.floating.filter((each) => !keeps.includes(each.id))
  const nics = live.facts?.nics?.filter((nic) => !keeps.includes(nic.port)) ?? []
  const brought =
    live.facts?.declared?.filter((nic) => present.networks?.some(({ port }) => port === nic.port)) ?? []
  const own = nics.filter((nic) => !brought.includes(nic))
  const fixed = own.flatMap((nic) => nic.addresses)
  const forgets = [
    ...volumes.filter((each) => each.doomed).map((each) => ({ kind: kinds.volume.name, id: each.id })),
    ...dependants.volumes.map((each) => ({ kind: kinds.volumeAttach.name, id: pairId(id, each.id) })),
    ...(live.facts?.nics ?? []).map((nic) => ({
      kind: kinds.interfaceAttach.name,
      id: pairId(id, nic.port),
    })),
    ...dependants.floating.map((ip) => ({ kind: kinds.floatingIpAssociate.name, id: ip.id })),
  ]
  // A replacement stops it itself, before it takes anything away.
  const stopping = present.stopBeforeDestroy && !planning.keeps ? shuttingDown(live, name) : []
  const detaching =
    present.vendorOptions?.detachPortsBeforeDestroy && TAKES_NICS.includes(live.status ?? '')
      ? (live.facts?.declared ?? [])
      : []
  const disks = [
    ...localDiskLosses(live),
    ...volumes
      .filter((each) => each.doomed)
      .map(({ text }) => `Everything on the ${text}, which is deleted with it.`),
  ]
  return {
    steps: within(present.timeouts?.delete, [
      ...stopping,
      ...detaching.map((nic) => detachNic(`Detach ${describeNic(nic)} from ${name}`, { port: nic.port })),
      destroy(
        present.forceDelete ? `Delete ${name} for good` : `Delete ${name}`,
        { force: present.forceDelete },
        { removes: true, forgets },
      ),
    ]),
    losses: [
      ...(disks.length > 0 ? disks : [`The instance ${name}, and its id.`]),
      ...(fixed.length > 0 ? [`Its hold on ${fixed.join(', ')}.`] : []),
    ],
    warnings: [
      ...volumes.filter((each) => !each.doomed).map(({ text }) => `The ${text} is detached and kept.`),
      ...floating.map(
        (ip) => `The floating IP ${ip.floating_ip_address} stays in the project, leading nowhere.`,
      ),
    ],
    downtime: live.status === 'ACTIVE',
    touches: portsLost(own),
    usage: addUsage(
      usageOf(live.outputs, -1),
      ...volumes.map(({ doomed, volume }) =>
        doomed ? { volumes: -1, gigabytes: -(volume?.outputs.size ?? 0) } : undefined,
      ),
    ),
  }
}
