import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { neutron } from '../context.ts'
import { neutronItem, ownOnly } from './neutron.ts'
import { collection, maybeText } from './wire.ts'

export const securityGroupDriver = collection(kinds.securityGroup, {
  ...ownOnly,
  service: neutron,
  path: '/security-groups',
  key: 'security_groups',
  itemKey: 'security_group',
  schema: neutronItem.extend({ description: maybeText, security_group_rules: z.array(z.unknown()) }),
  toLive: ({ id, name, description, ...group }) => ({
    id,
    name,
    status: null,
    inputs: {},
    outputs: { description, ruleCount: group.security_group_rules.length, createdAt: group.created_at },
  }),
})
