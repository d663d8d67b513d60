import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { reference } from '../values.ts'
import { output, region } from './common.ts'

export const floatingIp = defineKind({
  name: 'floatingIp',
  label: 'floating IP',
  plural: 'floating IPs',
  summary: 'A floating IP is an outside address that you can move from one instance to another.',
  service: 'network',
  provider: {
    pulumi: 'networking/floatingIp:FloatingIp',
    terraform: 'networking_floatingip_v2',
    formerly: 'compute/floatingIp:FloatingIp',
  },
  group: 'Network',
  verb: 'Allocate',
  inputs: z.strictObject({
    pool: field(reference(), {
      label: 'External network',
      effect: 'replace',
      ref: { kind: 'network', by: 'name', where: { external: true } },
    }),
    region,
  }),
  outputs: z.object({
    address: output.code('Address'),
    instanceId: output.text('Instance', { ref: { kind: 'instance' } }),
    fixedIp: output.code('Leads to'),
    createdAt: output.time('Created'),
  }),
  waitsFor: [{ kind: 'router' }, { kind: 'routerInterface' }],
  columns: ['instanceId', 'fixedIp', 'pool', 'createdAt'],
  related: [{ title: 'Association', kind: 'floatingIpAssociate', field: 'floatingIp' }],
})
