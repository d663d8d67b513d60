/** The provider's types that Sextant has in another shape. */
import { type Inputs, kinds } from '@sextant/resources'

import { spelled } from './document.ts'
import { property } from './functions.ts'
import type { Draft } from './resource.ts'
import { FAILED, isPlain, Output, PortOf } from './values.ts'

/** A SecGroupRule's properties, and a rule's. */
const RULE: Record<string, string | null> = {
  direction: 'direction',
  ethertype: 'ethertype',
  protocol: 'ipProtocol',
  portRangeMin: 'fromPort',
  portRangeMax: 'toPort',
  remoteIpPrefix: 'cidr',
  remoteGroupId: 'fromGroupId',
  remoteAddressGroupId: 'addressGroupId',
  securityGroupId: null,
  description: null,
  region: null,
}

const sourceOf = (value: unknown) => (value instanceof Output ? value.lone?.key : undefined)

function toRule(draft: Draft, group: Draft, at: string): Inputs {
  const rule: Inputs = { ipProtocol: 'any' }
  group.lines[at] = draft.line
  for (const [given, value] of Object.entries(draft.properties)) {
    const name = spelled(Object.keys(RULE), given)
    const own = name && RULE[name]
    if (!name) draft.blame(given, `The property ${given} is not supported for security group rules.`)
    if (name === 'description' && value)
      draft.warn(`Sextant keeps no descriptions of rules, such as that of ${draft.key}.`)
    if (!own || value === null || value === '') continue
    rule[own] = value
    group.lines[`${at}.${own.toLowerCase()}`] = draft.lines[given.toLowerCase()] ?? draft.line
  }
  // The provider sends no port of 0, so only a rule that it imports can mean ICMP's type or code 0.
  const isExact =
    /icmp|^(1|58)$/i.test(String(rule.ipProtocol)) && (draft.importId ?? draft.ignored[0]) !== undefined
  const counts = (port: unknown, name: string) =>
    String(port) !== '0' || (isExact && !spelled(draft.ignored, name))
  const { fromPort, toPort, fromGroupId, ...rest } = rule
  return {
    ...rest,
    ...(counts(fromPort, 'portRangeMin') && { fromPort }),
    ...(counts(toPort, 'portRangeMax') && { toPort }),
    ...(sourceOf(fromGroupId) === group.key ? { self: true } : { fromGroupId }),
  }
}

/** Moves each rule into its group. A group that the program does not declare is borrowed, under its first rule's key. */
export function foldRules(drafts: Draft[]): Draft[] {
  const groups = new Map(
    drafts.filter(({ type }) => type === kinds.securityGroup).map((each) => [each.key, each]),
  )
  const borrowed = new Map<string, Draft>()
  const homes = new Map<string, string>()
  for (const draft of drafts.filter(({ type }) => type === 'rule')) {
    const named = property(draft.properties, 'securityGroupId')
    if (typeof named === 'string' && !borrowed.has(named)) {
      const group = { name: named, type: kinds.securityGroup, importId: named, borrowed: true } as const
      borrowed.set(named, {
        ...draft,
        ...group,
        properties: {},
        lines: {},
        after: [],
        protect: undefined,
        ignored: [],
      })
    }
    const group = typeof named === 'string' ? borrowed.get(named) : groups.get(sourceOf(named) ?? '')
    if (!group) {
      if (named !== FAILED)
        draft.blame('securityGroupId', 'Give a SecGroup of this program, or the id of one.')
      continue
    }
    const key = spelled(Object.keys(group.properties), 'rules') ?? 'rules'
    const rules = [group.properties[key] ?? []].flat()
    group.properties = {
      ...group.properties,
      [key]: [...rules, toRule(draft, group, `rules.${rules.length}`)],
    }
    group.after.push(...draft.after)
    homes.set(draft.key, group.key)
  }
  return [...drafts.filter(({ type }) => type !== 'rule'), ...borrowed.values()].map((draft) => ({
    ...draft,
    after: draft.after.map((key) => homes.get(key) ?? key).filter((key) => key !== draft.key),
  }))
}

/** The network of an instance's interface, as the program names it. */
function networkOf(drafts: Draft[], value: unknown): unknown {
  const { key, output: [list, index] = [] } = (value instanceof Output && value.lone) || {}
  const networks =
    list === 'networks' && property(drafts.find((each) => each.key === key)?.properties, 'networks')
  const nic: unknown = Array.isArray(networks) ? networks[Number(index)] : undefined
  return isPlain(nic) ? (property(nic, 'uuid') ?? property(nic, 'name')) : undefined
}

/** The instance that the program plugs a port into, and the resource that does so. */
function holderOf(drafts: Draft[], port: string): { instanceId: unknown; key: string } | undefined {
  const isIt = (value: unknown) => sourceOf(value) === port
  for (const { key, type, properties } of drafts) {
    if (type === kinds.interfaceAttach && isIt(property(properties, 'portId')))
      return { key, instanceId: property(properties, 'instanceId') }
    if (
      type === kinds.instance &&
      [property(properties, 'networks')].flat().some((nic) => isIt(property(nic, 'port')))
    )
      return { key, instanceId: new Output([{ key, output: ['id'] }]) }
  }
  return undefined
}

/** For a Port of the program. One that the program does not plug in tells its instance itself. */
function throughPort(drafts: Draft[], port: unknown): { inputs: Inputs; after: string[] } | undefined {
  const declared = drafts.find(({ key, type }) => type === kinds.port && key === sourceOf(port))
  if (!declared) return undefined
  const holder = holderOf(drafts, declared.key)
  const instanceId = holder?.instanceId ?? new Output([{ key: declared.key, output: ['instanceId'] }])
  const networkId = property(declared.properties, 'networkId')
  return { inputs: { instanceId, networkId }, after: holder ? [holder.key] : [] }
}

/** The provider points a floating IP at a port, and Sextant at an instance. */
export function foldPort(draft: Draft, drafts: Draft[]): Draft {
  const key = draft.type === kinds.floatingIpAssociate && spelled(Object.keys(draft.properties), 'portId')
  if (!key) return draft
  const { [key]: port, ...properties } = draft.properties
  for (const name of ['instanceid', 'networkid']) draft.lines[name] ??= draft.lines.portid ?? draft.line
  if (port instanceof PortOf) {
    const [instanceId, network, fixedIp] = ['deviceId', 'networkId', 'fixedIp'].map((name) =>
      property(port.query, name),
    )
    const others = Object.keys(port.query).filter(
      (name) => !spelled(['deviceId', 'networkId', 'fixedIp', 'region'], name),
    )
    if (instanceId === undefined || others.length > 0)
      draft.blame(key, 'getPort is supported with deviceId, and with networkId or fixedIp.')
    const networkId = networkOf(drafts, network) ?? network
    return { ...draft, properties: { fixedIp, ...properties, instanceId: instanceId ?? FAILED, networkId } }
  }
  const through = throughPort(drafts, port)
  if (through)
    return {
      ...draft,
      properties: { ...properties, ...through.inputs },
      after: [...draft.after, ...through.after],
    }
  const networkId = networkOf(drafts, port)
  if (networkId === undefined) {
    if (port !== FAILED)
      draft.blame(
        key,
        'Give the port as ${port.id} of a Port in this program, as getPort with a deviceId, or as ${instance.networks[0].port}.',
      )
    return { ...draft, properties }
  }
  const instanceId = new Output([{ key: sourceOf(port) ?? '', output: ['id'] }])
  return { ...draft, properties: { ...properties, instanceId, networkId } }
}
