import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'
import { instance } from './instance.ts'
import { serverActions } from './server-actions.ts'

export const server = defineKind({
  name: 'server',
  label: 'server',
  plural: 'servers',
  summary: 'The instances of every project show here.',
  service: 'compute',
  owner: 'cloud',
  group: 'Admin',
  adminOnly: true,
  concealed: true,
  hasStatus: true,
  outputs: z.object({
    owner: output.text('Owner'),
    projectId: output.text('Project ID', { ref: { kind: 'project' }, format: 'code' }),
    projectDeleted: output.flag('Project deleted', { default: false }),
    host: output.text('Host', { ref: { kind: 'host' } }),
    zone: output.text('Zone'),
    flavor: output.text('Flavor'),
    addresses: instance.outputs.shape.addresses,
    createdAt: output.time('Created'),
  }),
  columns: ['owner', 'host', 'flavor', 'addresses'],
  actions: {
    ...serverActions,
    confirmResize: { label: 'Confirm resize', menu: 'whenDue', from: ['VERIFY_RESIZE'] },
  },
})
