import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { ruleFields, ruleSchema } from '../security-rules.ts'
import { flag, list, text } from '../values.ts'
import { description, output, region } from './common.ts'

export const securityGroup = defineKind({
  name: 'securityGroup',
  label: 'security group',
  plural: 'security groups',
  summary: 'A security group is a set of firewall rules for the instances that join it.',
  service: 'network',
  provider: {
    pulumi: 'networking/secGroup:SecGroup',
    terraform: 'networking_secgroup_v2',
    formerly: 'compute/secGroup:SecGroup',
  },
  group: 'Network',
  inputs: z.strictObject({
    name: field(text(), { label: 'Name', effect: 'inPlace' }),
    description: description(),
    rules: field(list(ruleSchema, 1000).optional(), {
      label: 'Rules',
      help: 'What no rule allows is dropped. A new group also lets all traffic out.',
      effect: 'inPlace',
      shared: true,
      unordered: true,
      exact: true,
      widget: 'rules',
      unlisted: true,
      format: 'rule',
    }),
    deleteDefaultRules: field(flag().optional(), {
      label: 'Start with no rules but these',
      help: 'A new group then lets out only what these rules allow.',
      section: 'More',
      effect: 'local',
      default: false,
    }),
    region,
  }),
  outputs: z.object({
    allRules: field(z.array(ruleFields.extend({ id: output.code('ID') })), {
      label: 'All rules',
      format: 'rule',
    }),
    ruleCount: field(z.number().nullable(), { label: 'Rule count', unlisted: true }),
    createdAt: output.time('Created'),
  }),
  columns: ['description', 'ruleCount', 'createdAt'],
})
