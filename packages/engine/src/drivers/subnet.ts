import { canonicalIp, type InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, neutron } from '../context.ts'
import { type Driver, listAll, touching } from '../driver.ts'
import { invalid } from '../problem.ts'
import { networkDriver } from './network.ts'
import { called, neutronSteps, readCommon, taggedItem, without } from './neutron-steps.ts'
import { isRouterInterface, portsOn, usersOfSegment } from './neutron-users.ts'
import { ownOnly } from './neutron.ts'
import { canonicalCidr, overlap, spanOf, usualGateway, versionOf } from './ranges.ts'
import { addressErrors, modeErrors, placeErrors } from './subnet-checks.ts'
import { collection, maybeText, textList } from './wire.ts'

type Subnet = typeof kinds.subnet

const mode = z.enum(['slaac', 'dhcpv6-stateful', 'dhcpv6-stateless']).nullish()

const subnets = collection(kinds.subnet, {
  service: neutron,
  path: '/subnets',
  key: 'subnets',
  itemKey: 'subnet',
  schema: taggedItem.extend({
    cidr: z.string(),
    gateway_ip: maybeText,
    network_id: z.string(),
    enable_dhcp: z.boolean().default(true),
    dns_nameservers: textList,
    allocation_pools: z.array(z.object({ start: z.string(), end: z.string() })).default([]),
    ipv6_address_mode: mode,
    ipv6_ra_mode: mode,
  }),
  toLive(subnet, ctx) {
    const { inputs, outputs, ...common } = readCommon(subnet)
    const { cidr, gateway_ip: gatewayIp, network_id: networkId } = subnet
    const isOwn = ownOnly.belongs(subnet, ctx)
    return {
      ...common,
      status: null,
      foreign: isOwn ? undefined : true,
      inputs: {
        ...inputs,
        networkId,
        cidr,
        ipVersion: versionOf(cidr),
        gatewayIp: gatewayIp ? canonicalIp(gatewayIp) : undefined,
        noGateway: gatewayIp ? undefined : true,
        enableDhcp: subnet.enable_dhcp,
        dnsNameservers: subnet.dns_nameservers.map(canonicalIp),
        allocationPools: subnet.allocation_pools.toSorted((a, b) =>
          Number(spanOf(a.start).first - spanOf(b.start).first),
        ),
        ipv6AddressMode: subnet.ipv6_address_mode ?? undefined,
        ipv6RaMode: subnet.ipv6_ra_mode ?? undefined,
      },
      outputs: { ...outputs, cidr, gatewayIp, networkId, routable: isOwn && gatewayIp !== null },
    }
  },
})

/** Every port of the network has an address in such a subnet, and Neutron takes it back unasked. */
export const isAutomatic = ({ ipv6AddressMode, ipv6RaMode }: Partial<InputsOf<Subnet>>): boolean =>
  [ipv6AddressMode, ipv6RaMode].some((each) => each === 'slaac' || each === 'dhcpv6-stateless')

const portsIn = (ctx: Context, id: string) => portsOn(ctx, { fixed_ips: `subnet_id=${id}` })

async function holding(ctx: Context, id: string) {
  const [subnet, ports] = await Promise.all([subnets.find(ctx, id), portsIn(ctx, id)])
  return subnet && isAutomatic(subnet.inputs) ? ports.filter(isRouterInterface) : ports
}

const steps = neutronSteps(
  kinds.subnet,
  {
    networkId: 'network_id',
    cidr: 'cidr',
    enableDhcp: 'enable_dhcp',
    dnsNameservers: 'dns_nameservers',
    allocationPools: 'allocation_pools',
    ipv6AddressMode: 'ipv6_address_mode',
    ipv6RaMode: 'ipv6_ra_mode',
  },
  async (ctx, id) => (await holding(ctx, id)).length > 0,
)

/** A subnet belongs in a scope when its network does. */
export const subnetDriver: Driver<Subnet> = {
  kind: kinds.subnet,
  async *list(ctx) {
    const [all, networks] = await Promise.all([listAll(subnets, ctx), listAll(networkDriver, ctx)])
    const visible = new Set(networks.flatMap((network) => network.outputs.subnets))
    yield { items: all.filter((subnet) => visible.has(subnet.id)) }
  },
  async find(ctx, id) {
    const subnet = await subnets.find(ctx, id)
    const networkId = subnet?.outputs.networkId
    return networkId && (await networkDriver.find(ctx, networkId)) ? subnet : undefined
  },
  normalize: ({ cidr }) => (cidr ? { cidr: canonicalCidr(cidr) } : {}),
  manage: {
    async create(planning) {
      const { inputs } = planning
      const { cidr, noGateway, gatewayIp } = inputs
      const errors = [
        ...modeErrors(cidr, inputs),
        ...(gatewayIp || noGateway || !inputs.allocationPools?.length
          ? addressErrors(cidr, inputs)
          : addressErrors(cidr, { ...inputs, gatewayIp: usualGateway(cidr) }, 'allocationPools')),
        ...(await placeErrors(planning)),
      ]
      if (errors.length > 0) throw invalid(...errors)
      return steps.create(
        inputs,
        { ip_version: versionOf(cidr), gateway_ip: noGateway ? null : gatewayIp },
        cidr,
      )
    },
    async update(planning) {
      const { ctx, live, wanted, changed } = planning
      const { cidr = '' } = live.inputs
      const drops = changed.has('noGateway') && wanted.noGateway === true
      const moves = changed.has('gatewayIp') || changed.has('noGateway')
      const kept = drops ? undefined : (wanted.gatewayIp ?? (moves ? usualGateway(cidr) : undefined))
      const gatewayIp = changed.has('gatewayIp') ? wanted.gatewayIp : kept
      const ports = await portsIn(ctx, live.id)
      const isRouted = ports.some(
        (port) =>
          isRouterInterface(port) && port.fixed_ips.some((ip) => ip.ip_address === live.inputs.gatewayIp),
      )
      const path =
        ['gatewayIp' as const, 'noGateway' as const].find((name) => changed.has(name)) ?? 'allocationPools'
      const errors = [
        ...(changed.has('enableDhcp') ? modeErrors(cidr, wanted) : []),
        ...(moves || changed.has('allocationPools')
          ? addressErrors(cidr, { ...wanted, gatewayIp, noGateway: drops }, path)
          : []),
        ...(moves && isRouted
          ? [{ path, message: `A router holds ${live.inputs.gatewayIp}. Delete its interface first.` }]
          : []),
      ]
      if (errors.length > 0) throw invalid(...errors)
      const isUsed = ports.some((port) => !isRouterInterface(port))
      const stops = isUsed && changed.has('enableDhcp') && wanted.enableDhcp === false
      return {
        steps: steps.edit(planning, moves ? { gateway_ip: gatewayIp ?? null } : {}),
        warnings: [
          ...(stops ? ['Instances that rely on DHCP lose their addresses when their leases end.'] : []),
          ...(isUsed && (moves || changed.has('dnsNameservers'))
            ? ['Instances learn of this only when they renew their leases.']
            : []),
        ],
        downtime: stops || (isUsed && drops),
        resets: drops ? ['gatewayIp'] : moves && !changed.has('noGateway') ? ['noGateway'] : [],
      }
    },
    async remove({ ctx, live }) {
      const losing = isAutomatic(live.inputs)
        ? (await portsIn(ctx, live.id)).filter((port) => !isRouterInterface(port))
        : []
      return {
        ...steps.remove(live),
        losses: [
          `The subnet ${called(live)}, ${live.inputs.cidr}.`,
          ...(losing.length > 0 ? [`The addresses that ports have in it: ${losing.length} in all.`] : []),
        ],
        downtime: losing.length > 0,
        touches: losing.flatMap(({ id }) => touching(kinds.port, id, true)),
      }
    },
    users: async (planning) =>
      usersOfSegment(planning, 'fixedSubnet', await holding(planning.ctx, planning.live.id)),
    succeed({ live, wanted, changed }) {
      const [before, after] = [spanOf(live.inputs.cidr ?? ''), spanOf(wanted.cidr ?? '')]
      // What was chosen within the old range means nothing in the new one.
      const stale = [
        ...(changed.has('cidr') ? (['gatewayIp', 'allocationPools'] as const) : []),
        ...(changed.has('noGateway') ? (['gatewayIp'] as const) : []),
        ...(changed.has('gatewayIp') ? (['noGateway'] as const) : []),
        ...(before.version === after.version
          ? []
          : (['ipVersion', 'ipv6AddressMode', 'ipv6RaMode'] as const)),
      ].filter((name) => !changed.has(name))
      return {
        ...without(stale),
        deleteFirst: !changed.has('networkId') && overlap(before, after),
      }
    },
  },
}
