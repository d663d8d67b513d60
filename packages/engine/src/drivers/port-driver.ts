import { canonicalIp, type InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { type Driver, type Live, touching, type Updating } from '../driver.ts'
import { invalid } from '../problem.ts'
import { listFloating } from './floating-ip.ts'
import { called, neutronSteps, readCommon, taggedItem, without } from './neutron-steps.ts'
import { holderOf } from './neutron-users.ts'
import { ownOnly } from './neutron.ts'
import { addressErrors, securityErrors } from './port-checks.ts'
import { addressesOf, instanceOf, portSchema, readPort } from './port.ts'
import { collection } from './wire.ts'

type Port = typeof kinds.port
type Values = Partial<InputsOf<Port>>

const tidyMac = (mac: string) => mac.toLowerCase().replaceAll('-', ':')
const tidyRange = (range: string) => range.replace(/^[^/]+/, canonicalIp)

const ports = collection(kinds.port, {
  ...ownOnly,
  service: neutron,
  path: '/ports',
  key: 'ports',
  itemKey: 'port',
  limit: 1000,
  schema: portSchema.extend({
    ...taggedItem.shape,
    admin_state_up: z.boolean().default(true),
    allowed_address_pairs: z.array(z.object({ ip_address: z.string(), mac_address: z.string() })).nullish(),
  }),
  toLive(port) {
    const { inputs, outputs, ...common } = readCommon(port)
    const { mac_address: macAddress, network_id: networkId, security_groups: securityGroupIds } = port
    return {
      ...common,
      status: port.status,
      inputs: {
        ...inputs,
        networkId,
        macAddress,
        adminStateUp: port.admin_state_up,
        fixedIps: port.fixed_ips.map((ip) => ({ subnetId: ip.subnet_id, ipAddress: ip.ip_address })),
        securityGroupIds: securityGroupIds.toSorted(),
        noSecurityGroups: securityGroupIds.length === 0 || undefined,
        portSecurityEnabled: port.port_security_enabled ?? undefined,
        allowedAddressPairs: port.allowed_address_pairs
          ?.map((pair) => ({
            ipAddress: tidyRange(pair.ip_address),
            ...(pair.mac_address !== macAddress && { macAddress: pair.mac_address }),
          }))
          .toSorted((a, b) => a.ipAddress.localeCompare(b.ipAddress)),
      },
      outputs: {
        ...outputs,
        fixedIps: addressesOf(port),
        macAddress,
        networkId,
        instanceId: instanceOf(port),
        securityGroupIds,
        attached: port.device_id !== null,
        deviceOwner: port.device_owner,
      },
    }
  },
})

const steps = neutronSteps(kinds.port, {
  networkId: 'network_id',
  macAddress: 'mac_address',
  adminStateUp: 'admin_state_up',
  portSecurityEnabled: 'port_security_enabled',
})

const wireIps = ({ fixedIps = [] }: Values) =>
  fixedIps.map(({ subnetId, ipAddress }) => ({ subnet_id: subnetId, ip_address: ipAddress }))

const wirePairs = ({ allowedAddressPairs = [] }: Values) =>
  allowedAddressPairs.map(({ ipAddress, macAddress }) => ({ ip_address: ipAddress, mac_address: macAddress }))

/** Made from the MAC address, which Neutron does unasked in every SLAAC subnet of the network. */
const isDerived = (address = '') => /ff:fe[\da-f]{2}:[\da-f]{1,4}$/.test(address)

/** Reads the port in the words that were asked for, where several say the same. */
function narrow(live: Live<Port>, asked: Values): Live<Port> {
  const { fixedIps, allowedAddressPairs, macAddress, portSecurityEnabled, noSecurityGroups } = live.inputs
  const inputs = {
    ...live.inputs,
    fixedIps: fixedIps?.filter(
      ({ subnetId, ipAddress }) =>
        !isDerived(ipAddress) ||
        asked.fixedIps?.some((each) => each.subnetId === subnetId || each.ipAddress === ipAddress),
    ),
    allowedAddressPairs: allowedAddressPairs?.map(
      (pair) =>
        (!pair.macAddress &&
          asked.allowedAddressPairs?.find(
            (each) => each.ipAddress === pair.ipAddress && each.macAddress === macAddress,
          )) ||
        pair,
    ),
    noSecurityGroups:
      portSecurityEnabled === false ? (asked.noSecurityGroups ?? undefined) : noSecurityGroups,
  }
  return { ...live, inputs }
}

/** The groups that an update leaves it with, if it touches them. */
async function groupsAfter({ wanted, changed, list }: Updating<Port, unknown>) {
  if (changed.has('securityGroupIds')) return wanted.securityGroupIds ?? []
  if (wanted.portSecurityEnabled === false) return changed.has('portSecurityEnabled') ? [] : undefined
  if (!changed.has('noSecurityGroups')) return undefined
  if (wanted.noSecurityGroups) return []
  return (await list(kinds.securityGroup)).filter(({ name }) => name === 'default').map(({ id }) => id)
}

const UNFILTERED = 'Without port security, no security group protects it.'

export const portDriver: Driver<Port> = {
  ...ports,
  narrow: (live, tracked, wanted) => narrow(live, { ...tracked?.resolved, ...wanted }),
  normalize: ({ macAddress, allowedAddressPairs }) => ({
    ...(macAddress && { macAddress: tidyMac(macAddress) }),
    ...(allowedAddressPairs && {
      allowedAddressPairs: allowedAddressPairs.map((pair) => ({
        ipAddress: tidyRange(pair.ipAddress),
        ...(pair.macAddress && { macAddress: tidyMac(pair.macAddress) }),
      })),
    }),
  }),
  // Nova names none of the ports that it makes.
  standalone: (_ctx, all) =>
    all.filter(({ name, outputs }) => (outputs.instanceId ? name : !outputs.deviceOwner)),
  manage: {
    async create(planning) {
      const { inputs, replaces } = planning
      const network = await planning.find(kinds.network, inputs.networkId)
      const { portSecurityEnabled = network?.inputs.portSecurityEnabled, securityGroupIds = [] } = inputs
      const errors = [
        ...securityErrors({ ...inputs, portSecurityEnabled }),
        ...(await addressErrors(planning, inputs, replaces?.id)),
      ]
      if (errors.length > 0) throw invalid(...errors)
      const more = {
        fixed_ips: inputs.fixedIps?.length ? wireIps(inputs) : undefined,
        security_groups:
          inputs.noSecurityGroups || securityGroupIds.length > 0 ? securityGroupIds : undefined,
        allowed_address_pairs: inputs.allowedAddressPairs?.length ? wirePairs(inputs) : undefined,
      }
      return {
        ...steps.create(inputs, more, inputs.fixedIps?.[0]?.ipAddress),
        warnings: portSecurityEnabled === false ? [UNFILTERED] : [],
      }
    },
    async update(planning) {
      const { ctx, live, wanted, changed } = planning
      const attached = live.outputs.attached === true
      const groups = await groupsAfter(planning)
      const readdresses = changed.has('fixedIps')
      const dropped = (readdresses ? (live.inputs.fixedIps ?? []) : [])
        .filter(
          (ip) =>
            !wanted.fixedIps?.some((each) =>
              each.ipAddress ? each.ipAddress === ip.ipAddress : each.subnetId === ip.subnetId,
            ),
        )
        .map((ip) => ip.ipAddress ?? '')
      const floating =
        dropped.length > 0 ? await listFloating(ctx, { port_id: live.id, fixed_ip_address: dropped }) : []
      const noSecurityGroups = changed.has('noSecurityGroups') && wanted.noSecurityGroups
      const errors = [
        ...securityErrors({ ...wanted, securityGroupIds: groups, noSecurityGroups }),
        ...(readdresses ? await addressErrors(planning, wanted, live.id) : []),
        ...floating.map((ip) => ({
          path: 'fixedIps',
          message: `The floating IP ${ip.floating_ip_address} leads to ${ip.fixed_ip_address}. Disconnect it first.`,
        })),
      ]
      if (errors.length > 0) throw invalid(...errors)
      const isOpen = wanted.portSecurityEnabled === false
      const stops =
        attached &&
        ((changed.has('adminStateUp') && wanted.adminStateUp === false) || (groups?.length === 0 && !isOpen))
      return {
        steps: steps.edit(planning, {
          fixed_ips: readdresses ? wireIps(wanted) : undefined,
          security_groups: groups,
          allowed_address_pairs: changed.has('allowedAddressPairs') ? wirePairs(wanted) : undefined,
        }),
        warnings: [
          ...(stops ? ['Whatever uses this port is cut off.'] : []),
          ...dropped.map((address) => `It gives up ${address}, which another port may then get.`),
          ...(attached && readdresses
            ? ['The guest learns a new address only when it renews its lease.']
            : []),
          ...(changed.has('portSecurityEnabled') && isOpen
            ? [`It leaves its security groups. ${UNFILTERED}`]
            : []),
        ],
        downtime: stops || (attached && dropped.length > 0),
        resets:
          groups &&
          (['securityGroupIds', 'noSecurityGroups'] as const).filter(
            (name) =>
              !changed.has(name) &&
              (name === 'securityGroupIds' || Boolean(wanted[name]) !== (groups.length === 0)),
          ),
        touches: touching(kinds.instance, live.outputs.instanceId),
      }
    },
    async remove({ ctx, live }) {
      const floating = await listFloating(ctx, { port_id: live.id })
      const { fixedIps } = live.outputs
      return {
        ...steps.remove(live),
        losses: [`The port ${called(live)}${fixedIps.length > 0 ? `, with ${fixedIps.join(' and ')}` : ''}.`],
        warnings: floating.map((ip) => `The floating IP ${ip.floating_ip_address} will lead nowhere.`),
        downtime: floating.length > 0,
      }
    },
    async users(planning) {
      const port = await readPort(planning.ctx, planning.live.id)
      const holder = port && (await holderOf(planning, port))
      return holder ? [holder] : []
    },
    succeed({ changed }) {
      const stale = [
        ...(changed.has('networkId') ? (['fixedIps', 'macAddress'] as const) : []),
        ...(changed.has('securityGroupIds') ? (['noSecurityGroups'] as const) : []),
        ...(changed.has('noSecurityGroups') || changed.has('portSecurityEnabled')
          ? (['securityGroupIds'] as const)
          : []),
      ].filter((name) => !changed.has(name))
      return { ...without(stale), deleteFirst: !changed.has('networkId') }
    },
  },
}
