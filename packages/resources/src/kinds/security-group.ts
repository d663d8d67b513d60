import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const securityGroup = defineKind({
  name: 'securityGroup',
  label: 'security group',
  plural: 'security groups',
  summary: 'A security group is a set of firewall rules for the instances that join it.',
  service: 'network',
  group: 'Network',
  outputs: z.object({
    description: output.text('Description'),
    ruleCount: output.number('Rules'),
    createdAt: output.time('Created'),
  }),
  columns: ['description', 'ruleCount', 'createdAt'],
})
