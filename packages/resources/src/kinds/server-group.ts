import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { integer, oneOf, text } from '../values.ts'
import { output, region, valueSpecs } from './common.ts'

const policy = oneOf(['anti-affinity', 'soft-anti-affinity', 'affinity', 'soft-affinity'])

export const serverGroup = defineKind({
  name: 'serverGroup',
  label: 'server group',
  plural: 'server groups',
  summary: 'A server group keeps its instances on separate hosts, or on one. They join it at launch.',
  service: 'compute',
  provider: { pulumi: 'compute/serverGroup:ServerGroup', terraform: 'compute_servergroup_v2' },
  group: 'Compute',
  inputs: z.strictObject({
    name: field(text(), { label: 'Name', effect: 'replace' }),
    // Older releases of the provider take a list of one.
    policies: field(
      z.preprocess(
        (value): unknown => (Array.isArray(value) && value.length === 1 ? value[0] : value),
        policy,
      ),
      {
        label: 'Policy',
        help: 'Anti-affinity keeps instances apart, and affinity together. The soft ones only try to.',
        effect: 'replace',
      },
    ),
    rules: field(
      z
        .strictObject({
          maxServerPerHost: field(integer(1).optional(), { label: 'Most instances on one host', default: 1 }),
        })
        .optional(),
      {
        label: 'Rules',
        help: 'For anti-affinity only.',
        section: 'Advanced',
        effect: 'replace',
        needs: { min: '2.64' },
        exact: true,
      },
    ),
    valueSpecs,
    region,
  }),
  rules: ({ policies, rules }, action) =>
    action === 'create' && rules?.maxServerPerHost && policies && policies !== 'anti-affinity'
      ? [{ path: 'rules.maxServerPerHost', message: 'Only anti-affinity takes this rule.' }]
      : [],
  outputs: z.object({ members: output.list('Members', { ref: { kind: 'instance' } }) }),
  columns: ['policies', 'members'],
})
