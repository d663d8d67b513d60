import { path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'

import { type Context, neutron } from '../context.ts'
import { Pending } from '../deferred.ts'
import { type Driver, type Live, touching } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { defineStep } from '../step.ts'
import { point, unpoint } from './floating-ip-associate.ts'
import { listFloating } from './floating-ip.ts'
import { checkAddress, checkPortIsFree, requireStatus, TAKES_NICS } from './instance/checks.ts'
import { attachNic, detachNic } from './instance/nic-steps.ts'
import { divideNics, portsLost } from './instance/nics.ts'
import { ownOnly } from './neutron.ts'
import { addressesOf, instanceOf, type Port, portSchema, readPort } from './port.ts'
import { pairFromImportId, pairId, splitPair } from './wire.ts'

type Interface = typeof kinds.interfaceAttach

function toLive(port: Port): Live<Interface, string[]>[] {
  const instanceId = instanceOf(port)
  if (!instanceId) return []
  const addresses = addressesOf(port)
  const fixedIp = addresses.find((each) => !each.includes(':')) ?? addresses[0]
  return [
    {
      id: pairId(instanceId, port.id),
      importId: `${instanceId}/${port.id}`,
      name: fixedIp ?? port.mac_address,
      status: null,
      inputs: { instanceId, portId: port.id, networkId: port.network_id, fixedIp },
      outputs: { mac: port.mac_address, securityGroupIds: port.security_groups },
      facts: addresses,
    },
  ]
}

async function* listInterfaces(ctx: Context, instanceId?: string) {
  const pages = neutron(ctx).pages('/ports', {
    key: 'ports',
    schema: portSchema,
    query: { ...ownOnly.query(ctx), device_id: instanceId },
    limit: 1000,
  })
  for await (const { items } of pages) yield { items: items.flatMap(toLive) }
}

const readdress = defineStep<{ port: string; from?: string; to: string }>('interfaceAttach.readdress', {
  async call({ ctx, args: { port, from, to } }) {
    const present = await readPort(ctx, port)
    if (!present) throw new ProblemError('notFound', 'The port has been deleted.')
    // The PUT replaces the whole list, and the port's other addresses must stay.
    const others = present.fixed_ips.filter(({ ip_address }) => ip_address !== from && ip_address !== to)
    return neutron(ctx).request('PUT', path`/ports/${port}`, {
      body: { port: { fixed_ips: [{ ip_address: to }, ...others] } },
    })
  },
})

export const interfaceAttachDriver: Driver<Interface, string[]> = {
  kind: kinds.interfaceAttach,
  list: listInterfaces,
  listBy: { instanceId: listInterfaces },
  async find(ctx, id) {
    const [, portId] = splitPair(id) ?? []
    const port = portId && (await readPort(ctx, portId))
    return port && ownOnly.belongs(port, ctx) ? toLive(port).find((each) => each.id === id) : undefined
  },
  /** Of a port's several addresses, `fixedIp` is the one that was asked for. */
  narrow(live, tracked, wanted) {
    const fixedIp = [wanted?.fixedIp, tracked?.resolved.fixedIp].flatMap(
      (asked) => live.facts?.filter((each) => each === asked) ?? [],
    )[0]
    return fixedIp ? { ...live, inputs: { ...live.inputs, fixedIp } } : live
  },
  fromImportId: pairFromImportId,
  /** An instance whose `networks` is not tracked yet takes all of its interfaces when it is adopted. */
  standalone: (_ctx, all, records) =>
    all.filter(({ inputs: { instanceId, portId } }) => {
      const { tracked } =
        records.find(({ key }) => key.kind === kinds.instance.name && key.id === instanceId) ?? {}
      const siblings = all.filter((each) => each.inputs.instanceId === instanceId)
      const nics = siblings.map((each) => ({
        port: each.inputs.portId ?? '',
        network: each.inputs.networkId ?? '',
        addresses: each.facts as string[],
      }))
      return !divideNics(nics, tracked).declared.some(({ port }) => port === portId)
    }),
  manage: {
    async create(planning) {
      const {
        ctx,
        inputs: { instanceId, networkId, portId, fixedIp },
        replaces,
        find,
      } = planning
      const [instance, network, port] = await Promise.all([
        find(kinds.instance, instanceId),
        find(kinds.network, networkId),
        find(kinds.port, portId),
      ])
      requireStatus(ctx, instance, TAKES_NICS, 'instanceId')
      const errors = [
        ...checkPortIsFree(port, 'portId', replaces?.inputs.instanceId),
        ...(await checkAddress(
          planning,
          network,
          fixedIp,
          ['networkId', 'fixedIp'],
          replaces?.inputs.instanceId,
        )),
      ]
      if (errors.length > 0) throw invalid(...errors)
      const name = `of ${instance?.name ?? Pending.nameOf(instanceId)}`
      const label = `Connect ${instance?.name ?? Pending.nameOf(instanceId)} to ${network?.name ?? Pending.nameOf(networkId) ?? 'the port'}`
      return {
        name,
        steps: [
          attachNic(label, { instanceId, uuid: networkId, port: portId, address: fixedIp, makes: true }),
        ],
        warnings: portId
          ? []
          : ['The new interface gets the security group named default, whatever the instance’s others have.'],
        touches: touching(kinds.instance, instanceId),
      }
    },
    async update(planning) {
      const {
        ctx,
        live,
        present,
        wanted: { fixedIp = '' },
        find,
      } = planning
      const { instanceId, portId = '' } = live.inputs
      const errors = await checkAddress(planning, await find(kinds.network, live.inputs.networkId), fixedIp, [
        'networkId',
        'fixedIp',
      ])
      if (errors.length > 0) throw invalid(...errors)
      // Neutron will not drop an address that a floating IP leads to.
      const floating = (await listFloating(ctx, { port_id: portId })).filter(
        (ip) => ip.fixed_ip_address === present.fixedIp,
      )
      return {
        steps: [
          ...floating.map((ip) =>
            unpoint(`Take ${ip.floating_ip_address} from ${live.name}`, {}, { on: ip.id }),
          ),
          readdress(
            `Change ${live.name} to ${fixedIp}`,
            { port: portId, from: present.fixedIp, to: fixedIp },
            { settles: ['fixedIp'] },
          ),
          ...floating.map(({ id, floating_ip_address: floatingIp }) =>
            point(
              `Point ${floatingIp} at ${fixedIp}`,
              { floatingIp, instanceId, fixedIp },
              { carries: { kind: kinds.floatingIpAssociate.name, id } },
            ),
          ),
        ],
        warnings: ['The interface does not answer until the guest has renewed its lease.'],
        downtime: true,
        touches: [
          ...touching(kinds.instance, instanceId),
          ...floating.flatMap(({ id }) => touching(kinds.floatingIp, id)),
        ],
      }
    },
    async remove({
      ctx,
      live: {
        name,
        inputs: { instanceId, portId = '' },
      },
      find,
    }) {
      const [instance, port, floating] = await Promise.all([
        find(kinds.instance, instanceId),
        find(kinds.port, portId),
        listFloating(ctx, { port_id: portId }),
      ])
      requireStatus(ctx, instance, TAKES_NICS)
      const of = instance?.name ?? 'its instance'
      const forgets = floating.map(({ id }) => ({ kind: kinds.floatingIpAssociate.name, id }))
      return {
        steps: [
          detachNic(`Detach ${name} from ${of}`, { instanceId, port: portId }, { removes: true, forgets }),
        ],
        losses: [
          `The connection of ${of} at ${name}. Unless you made the port yourself, it is deleted and its address is given up.`,
        ],
        warnings: floating.map((ip) => `${of} also stops answering on ${ip.floating_ip_address}.`),
        downtime: instance?.status === 'ACTIVE',
        touches: [
          ...touching(kinds.instance, instanceId),
          ...portsLost([{ port: portId, name: port?.name }]),
        ],
      }
    },
    succeed({ live, wanted, changed, tracked }) {
      // A port that Nova made goes with its interface, so only one that the user brought can move.
      const broughtPort = tracked?.resolved.portId !== undefined && tracked.resolved.networkId === undefined
      if (changed.has('portId') || (broughtPort && !changed.has('networkId') && !changed.has('fixedIp'))) {
        return {
          inputs: { networkId: undefined, fixedIp: undefined },
          resets: ['networkId', 'fixedIp'],
          deleteFirst: !changed.has('portId'),
        }
      }
      const keepsAddress = !changed.has('networkId') && !changed.has('fixedIp')
      const fixedIp = keepsAddress || changed.has('fixedIp') ? wanted.fixedIp : undefined
      return {
        inputs: { portId: undefined, fixedIp, networkId: wanted.networkId ?? live.inputs.networkId },
        resets: fixedIp ? ['portId'] : ['portId', 'fixedIp'],
        deleteFirst: keepsAddress,
      }
    },
  },
}
