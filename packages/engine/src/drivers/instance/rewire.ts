/** Edits to an instance's networks and security groups. */
import { kinds, pairItems } from '@sextant/resources'

import type { Draft, Updating } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { point } from '../floating-ip-associate.ts'
import { listFloating } from '../floating-ip.ts'
import { pairId } from '../wire.ts'
import { checkNic } from './checks.ts'
import { attachNic, detachNic, regroup } from './nic-steps.ts'
import { type Nic, portsLost, servesRequest } from './nics.ts'
import type { Facts, Instance } from './read.ts'

type Update = Updating<Instance, Facts>

export const describeNic = ({ addresses }: Nic): string => addresses.join(', ') || 'a port'

export async function networks(update: Update): Promise<Draft> {
  const { ctx, live, present, wanted, changed, find } = update
  const [requests, nics] = [wanted.networks ?? [], live.facts?.declared ?? []]
  const pairs = pairItems(requests, nics, servesRequest)
  const errors = await Promise.all(
    requests.flatMap((nic, index) => (pairs[index] === -1 ? checkNic(update, nic, index, live.id) : [])),
  )
  if (errors.flat().length > 0) throw invalid(...errors.flat())

  const dropped = nics.filter((_, index) => !pairs.includes(index))
  // A port that Nova makes gets the default group, whatever the instance's other ports have.
  const groups =
    live.facts?.grouped?.length || changed.has('securityGroupIds') || wanted.securityGroupIds?.length
      ? (wanted.securityGroupIds ?? [])
      : undefined
  const attaching = requests
    .filter((_, index) => pairs[index] === -1)
    .map(async ({ uuid, port, fixedIpV4, fixedIpV6 }) => [
      attachNic(
        `Connect ${live.name} to ${(await find(kinds.network, uuid))?.name ?? 'the port'}`,
        port ? { port } : { uuid, address: fixedIpV4 ?? fixedIpV6 },
      ),
      ...(port || !groups
        ? []
        : [
            regroup(`Give the new interface the security groups of ${live.name}`, {
              which: { index: -1 },
              add: groups,
              drop: 'others',
            }),
          ]),
    ])
  // A floating IP follows to a new interface on the same network.
  const floating =
    dropped.length > 0 ? await listFloating(ctx, { port_id: dropped.map((nic) => nic.port) }) : []
  const association = (id: string) => ({ kind: kinds.floatingIpAssociate.name, id })
  const edits = dropped.map((nic) => {
    const next = requests.find(({ uuid }, index) => pairs[index] === -1 && uuid === nic.network)
    const ips = floating.filter((ip) => ip.port_id === nic.port)
    const [moved, lost] = next ? [ips, []] : [[], ips]
    const forgets = [
      { kind: kinds.interfaceAttach.name, id: pairId(live.id, nic.port) },
      ...lost.map(({ id }) => association(id)),
    ]
    return {
      detach: detachNic(`Detach ${describeNic(nic)} from ${live.name}`, { port: nic.port }, { forgets }),
      repoint: moved.map(({ id, floating_ip_address: floatingIp }) =>
        point(
          `Point ${floatingIp} at the new interface`,
          { floatingIp, networkId: nic.network, fixedIp: next?.fixedIpV4 },
          { carries: association(id) },
        ),
      ),
      warning: `${live.name} stops answering on ${[describeNic(nic), ...lost.map((ip) => ip.floating_ip_address)].join(', ')}.`,
    }
  })
  return {
    // Detaching first frees an address that a new interface may ask for.
    steps: [
      ...edits.map(({ detach }) => detach),
      ...(await Promise.all(attaching)).flat(),
      ...edits.flatMap(({ repoint }) => repoint),
    ],
    warnings: edits.map(({ warning }) => warning),
    touches: [
      ...floating.map(({ id }) => ({ kind: kinds.floatingIp.name, id })),
      ...portsLost(dropped.filter((nic) => !present.networks?.some(({ port }) => port === nic.port))),
    ],
    downtime: dropped.length > 0 && live.status === 'ACTIVE',
  }
}

export async function securityGroups({ live, wanted, find }: Update): Promise<Draft> {
  const add = wanted.securityGroupIds ?? []
  const drop = live.inputs.securityGroupIds?.filter((group) => !add.includes(group)) ?? []
  const { grouped = [], declared = [] } = live.facts ?? {}
  const names = (
    await Promise.all(add.map(async (id) => (await find(kinds.securityGroup, id))?.name ?? 'the new group'))
  ).join(', ')
  const others = declared.filter((nic) => !grouped.includes(nic))
  return {
    steps: grouped.map((nic) =>
      regroup(`Put ${describeNic(nic)} of ${live.name} in ${names || 'no security group'}`, {
        which: { port: nic.port },
        add,
        drop,
      }),
    ),
    warnings: [
      ...(add.length === 0 && grouped.length > 0
        ? [`With no security group, no traffic reaches ${live.name}.`]
        : []),
      ...others.map((nic) => `The port at ${describeNic(nic)} keeps its own security groups.`),
    ],
  }
}
