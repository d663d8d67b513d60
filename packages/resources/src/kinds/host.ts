import { z } from 'zod'

import { field, type FieldMeta } from '../field.ts'
import { defineKind } from '../kind.ts'
import { text } from '../values.ts'
import { output } from './common.ts'

// Lists sort by the first of these. `limit` is what can be given out: (total − reserved) × ratio.
const capacitySchema = z.object({
  percent: output.number('Percent used'),
  used: output.number('Used'),
  limit: output.number('Limit'),
  total: output.number('Installed'),
  reserved: output.number('Reserved'),
  ratio: output.number('Allocation ratio'),
})
export type Capacity = Record<keyof z.infer<typeof capacitySchema>, number>

const capacity = (label: string, unit?: FieldMeta['unit']) =>
  field(capacitySchema.nullable(), { label, unit, format: 'capacity' })

export const host = defineKind({
  name: 'host',
  label: 'host',
  plural: 'hosts',
  summary: 'A host is a machine that runs servers.',
  service: 'compute',
  owner: 'cloud',
  group: 'Admin',
  adminOnly: true,
  concealed: true,
  hasStatus: true,
  outputs: z.object({
    state: output.text('Service'),
    forcedDown: output.flag('Forced down', { default: false }),
    disabled: output.flag('Disabled'),
    disabledReason: output.text('Disabled because'),
    zone: output.text('Zone'),
    servers: output.number('Servers'),
    vcpus: capacity('vCPUs'),
    ram: capacity('Memory', 'MiB'),
    disk: capacity('Disk', 'GiB'),
  }),
  columns: ['servers', 'vcpus', 'ram', 'disk', 'zone', 'disabledReason'],
  related: [{ title: 'Servers', kind: 'server', field: 'host' }],
  actions: {
    enable: { label: 'Enable', reverses: 'disable', when: { disabled: true } },
    disable: {
      label: 'Disable',
      args: z.strictObject({
        reason: field(text(), { label: 'Reason', help: 'The host gets no new servers, and keeps its own.' }),
      }),
    },
    drain: {
      label: 'Drain',
      from: ['UP', 'DISABLED'],
      previews: true,
      args: z.strictObject({
        reason: field(text().optional(), {
          label: 'Reason',
          help: 'The host stays disabled until you enable it.',
        }),
      }),
    },
  },
})
