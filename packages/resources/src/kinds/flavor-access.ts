import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { reference } from '../values.ts'
import { region } from './common.ts'

export const flavorAccess = defineKind({
  name: 'flavorAccess',
  label: 'flavor access',
  plural: 'flavor access grants',
  summary: 'A grant lets one project use a private flavor.',
  service: 'compute',
  provider: { pulumi: 'compute/flavorAccess:FlavorAccess', terraform: 'compute_flavor_access_v2' },
  owner: 'cloud',
  group: 'Admin',
  adminOnly: true,
  verb: 'Grant',
  isLink: true,
  inputs: z.strictObject({
    flavorId: field(reference(), {
      label: 'Flavor',
      effect: 'replace',
      ref: { kind: 'flavor', where: { isPublic: false } },
    }),
    tenantId: field(reference(), { label: 'Project', effect: 'replace', ref: { kind: 'project' } }),
    region,
  }),
  outputs: z.object({}),
  columns: ['flavorId', 'tenantId'],
})
