import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, ipV4, reference } from '../values.ts'
import { region } from './common.ts'

export const floatingIpAssociate = defineKind({
  name: 'floatingIpAssociate',
  label: 'IP association',
  plural: 'IP associations',
  summary: 'An association points a floating IP at an instance.',
  service: 'network',
  provider: {
    pulumi: 'networking/floatingIpAssociate:FloatingIpAssociate',
    terraform: 'networking_floatingip_associate_v2',
    formerly: 'compute/floatingIpAssociate:FloatingIpAssociate',
  },
  group: 'Network',
  isLink: true,
  inputs: z.strictObject({
    floatingIp: field(reference(), {
      label: 'Floating IP',
      effect: 'replace',
      ref: { kind: 'floatingIp', by: 'name' },
      makeable: true,
    }),
    instanceId: field(reference(), { label: 'Instance', effect: 'inPlace', ref: { kind: 'instance' } }),
    fixedIp: field(ipV4().optional(), {
      label: 'Fixed IP',
      help: 'Which of the instance’s addresses it leads to. By default, the first.',
      section: 'More',
      effect: 'inPlace',
      chosenBy: 'cloud',
      format: 'code',
    }),
    networkId: field(reference().optional(), {
      label: 'Preferred network',
      help: 'With no fixed IP given, a new association leads to the instance’s address in this network.',
      section: 'More',
      effect: 'local',
      ref: { kind: 'network' },
    }),
    waitUntilAssociated: field(flag().optional(), {
      label: 'Wait until Nova shows it',
      section: 'More',
      effect: 'local',
      default: false,
    }),
    region,
  }),
  outputs: z.object({}),
  waitsFor: [{ kind: 'router' }, { kind: 'routerInterface' }],
  columns: ['instanceId', 'fixedIp'],
})
