import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, positive, text } from '../values.ts'
import { novaMap, region } from './common.ts'

const effect = 'replace'
const section = 'More'

export const flavor = defineKind({
  name: 'flavor',
  label: 'flavor',
  plural: 'flavors',
  summary: 'A flavor is a size of instance. Administrators define them.',
  service: 'compute',
  provider: { pulumi: 'compute/flavor:Flavor', terraform: 'compute_flavor_v2' },
  owner: 'cloud',
  group: 'Compute',
  adminOnly: true,
  inputs: z.strictObject({
    name: field(text(), { label: 'Name', effect }),
    vcpus: field(integer(1), { label: 'vCPUs', effect }),
    ram: field(integer(1), { label: 'Memory', unit: 'MiB', effect }),
    disk: field(integer(0), {
      label: 'Root disk',
      help: 'With 0, instances must boot from a volume.',
      unit: 'GiB',
      effect,
    }),
    isPublic: field(flag().optional(), {
      label: 'Public',
      help: 'A private flavor is open only to the projects that are given access.',
      effect,
      default: false,
    }),
    extraSpecs: field(novaMap().optional(), { label: 'Extra specs', section, effect: 'inPlace' }),
    ephemeral: field(integer(0).optional(), {
      label: 'Ephemeral disk',
      section,
      unit: 'GiB',
      effect,
      default: 0,
    }),
    swap: field(integer(0).optional(), { label: 'Swap', section, unit: 'MiB', effect, default: 0 }),
    rxTxFactor: field(positive().optional(), {
      label: 'Bandwidth factor',
      section,
      effect,
      needs: { max: '2.101' },
      default: 1,
    }),
    region,
  }),
  outputs: z.object({}),
  columns: ['vcpus', 'ram', 'disk', 'isPublic'],
  sort: 'ram',
  related: [{ title: 'Projects with access', kind: 'flavorAccess', field: 'flavorId' }],
})
