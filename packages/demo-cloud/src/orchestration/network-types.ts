import { neutron } from '../network/service.ts'
import { ask, idFor, type Agent } from './agent.ts'
import type { ResourceType } from './resource-type.ts'
import { dictOf, dig, listOf, mapValues, textOf, type Dict } from './values.ts'

const pathOf = (singular: string) => `/${singular.replaceAll('_', '-')}s`

const post = (agent: Agent, singular: string, fields: Dict) =>
  textOf(dig(ask(agent, neutron, `POST ${pathOf(singular)}`, {}, { [singular]: fields }), [singular, 'id']))

function common(singular: string, table: 'networks' | 'subnets' | 'securityGroups', shown: string[]) {
  const exists = ({ cloud }: Agent, id: string) => cloud[table].get(id) !== undefined
  const show = (agent: Agent, id: string) =>
    exists(agent, id) && ask(agent, neutron, `GET ${pathOf(singular)}/:id`, { id })
  return {
    exists,
    update(agent, { id, properties: { name } }) {
      if (name && exists(agent, id)) agent.cloud[table].update(id, { name: textOf(name) })
    },
    remove(agent, { id }) {
      if (exists(agent, id)) ask(agent, neutron, `DELETE ${pathOf(singular)}/:id`, { id })
    },
    attributes: Object.fromEntries(
      shown.map((key) => [
        key,
        (agent: Agent, { id }: { id: string }) => dig(show(agent, id), [singular, key]),
      ]),
    ),
  } satisfies ResourceType
}

function addRules(agent: Agent, id: string, rules: unknown): void {
  for (const { remote_mode, ...rule } of listOf(rules).map(dictOf)) {
    post(agent, 'security_group_rule', {
      direction: 'ingress',
      ...mapValues(rule, (value, key) => (key.startsWith('port_range') && value ? Number(value) : value)),
      ...(remote_mode === 'remote_group_id' && { remote_group_id: rule.remote_group_id ?? id }),
      security_group_id: id,
    })
  }
}

const group = common('security_group', 'securityGroups', [])

export const networkTypes: Record<string, ResourceType> = {
  'OS::Neutron::Net': {
    ...common('network', 'networks', ['name', 'status', 'subnets', 'mtu']),
    inPlace: ['name'],
    create: (agent, given, name) => post(agent, 'network', { name, ...given }),
  },
  'OS::Neutron::Subnet': {
    ...common('subnet', 'subnets', ['name', 'cidr', 'gateway_ip', 'network_id', 'ip_version']),
    inPlace: ['name'],
    replacing: ['network', 'network_id', 'cidr', 'ip_version', 'enable_dhcp', 'dns_nameservers'],
    required: ['cidr'],
    create(agent, { network, ...given }, name) {
      const network_id = idFor(agent, 'neutron.network', textOf(network ?? given.network_id))
      return post(agent, 'subnet', { name, ip_version: 4, ...given, network_id })
    },
  },
  'OS::Neutron::SecurityGroup': {
    ...group,
    inPlace: ['name', 'description', 'rules'],
    create(agent, { rules, ...given }, name) {
      const id = post(agent, 'security_group', { name, ...given })
      try {
        addRules(agent, id, rules)
      } catch (error) {
        ask(agent, neutron, 'DELETE /security-groups/:id', { id })
        throw error
      }
      return id
    },
    update(agent, { id, properties: { rules, ...security_group } }, changed) {
      ask(agent, neutron, 'PUT /security-groups/:id', { id }, { security_group })
      if (!changed.includes('rules')) return
      // The rules that a group is born with name no protocol, and stay.
      agent.cloud.securityGroupRules.deleteWhere(
        (rule) => rule.security_group_id === id && (rule.direction === 'ingress' || rule.protocol !== null),
      )
      addRules(agent, id, rules)
    },
  },
}
