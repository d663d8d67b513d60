import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { cidr, flag, ip, list, reference, text } from '../values.ts'
import { output } from './common.ts'
import { adminStateUp, history, name, networkId, notes } from './neutron.ts'

const mac = () =>
  text(17, z.regex(/^[\da-f]{2}([:-][\da-f]{2}){5}$/i, 'Enter a MAC address, such as fa:16:3e:00:00:01.'))

const fixedIp = z
  .strictObject({
    subnetId: field(reference().optional(), { label: 'Subnet', ref: { kind: 'subnet' }, prompt: true }),
    ipAddress: field(ip().optional(), { label: 'Address', chosenBy: 'cloud', format: 'code' }),
  })
  .refine((each) => each.subnetId ?? each.ipAddress, {
    path: ['subnetId'],
    error: 'Choose a subnet, or enter an address.',
  })

const pair = z.strictObject({
  ipAddress: field(cidr(), { label: 'Address or range', format: 'code' }),
  macAddress: field(mac().optional(), {
    label: 'MAC address',
    placeholder: 'The port’s own',
    format: 'code',
  }),
})

export const port = defineKind({
  name: 'port',
  label: 'port',
  plural: 'ports',
  summary: 'A port is one connection to a network, with its own addresses.',
  service: 'network',
  provider: { pulumi: 'networking/port:Port', terraform: 'networking_port_v2' },
  group: 'Network',
  inputs: z.strictObject({
    name,
    networkId,
    fixedIps: field(list(fixedIp, 20).optional(), {
      label: 'Addresses',
      help: 'By default, any free one.',
      unlisted: true,
      effect: 'inPlace',
      chosenBy: 'cloud',
      unordered: true,
    }),
    securityGroupIds: field(list(reference(), 100).optional(), {
      label: 'Security groups',
      help: 'With none chosen, a new port joins the group named default.',
      unlisted: true,
      effect: 'inPlace',
      ref: { kind: 'securityGroup' },
      chosenBy: 'cloud',
      unordered: true,
    }),
    noSecurityGroups: field(flag().optional(), {
      label: 'Without security groups',
      help: 'With port security on, all traffic is then dropped.',
      section: 'Security',
      effect: 'inPlace',
      default: false,
    }),
    portSecurityEnabled: field(flag().optional(), {
      label: 'Port security',
      help: 'Off, nothing is filtered, and it may send from any address.',
      placeholder: 'As its network says',
      section: 'Security',
      effect: 'inPlace',
      chosenBy: 'cloud',
    }),
    allowedAddressPairs: field(list(pair, 100).optional(), {
      label: 'Allowed addresses',
      help: 'Others that it may send from, such as a virtual IP.',
      section: 'Security',
      effect: 'inPlace',
      unordered: true,
      exact: true,
    }),
    ...notes,
    macAddress: field(mac().optional(), {
      label: 'MAC address',
      section: 'Advanced',
      unlisted: true,
      effect: 'replace',
      chosenBy: 'cloud',
      format: 'code',
    }),
    adminStateUp: adminStateUp('Off, it carries no traffic.'),
  }),
  outputs: z.object({
    fixedIps: output.list('Addresses', { format: 'code' }),
    macAddress: output.code('MAC address'),
    networkId: output.text('Network', { ref: { kind: 'network' } }),
    instanceId: output.text('Instance', { ref: { kind: 'instance' } }),
    securityGroupIds: output.list('Security groups', { ref: { kind: 'securityGroup' } }),
    attached: output.flag('In use'),
    deviceOwner: output.code('Owner'),
    ...history,
  }),
  waitsFor: [{ kind: 'subnet', sharing: 'network' }],
  hasStatus: true,
  columns: ['fixedIps', 'macAddress', 'networkId', 'instanceId', 'deviceOwner'],
})
