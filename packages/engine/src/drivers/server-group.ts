import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { nova } from '../context.ts'
import { type Driver, listAll } from '../driver.ts'
import { defineCreate, defineDelete } from './common-steps.ts'
import { collection, maybeText, toExtra } from './wire.ts'

const where = { service: nova, path: '/os-server-groups' }
const policy = kinds.serverGroup.inputs.shape.policies

/** From here on a group has `policy` and `rules`, in place of `policies`. */
const ONE_POLICY = { min: '2.64' }

const groups = collection(kinds.serverGroup, {
  ...where,
  key: 'server_groups',
  itemKey: 'server_group',
  schema: z.object({
    id: z.string(),
    name: z.string(),
    project_id: maybeText,
    members: z.array(z.string()),
    policy: policy.optional(),
    policies: z.array(policy).optional(),
    rules: z.object({ max_server_per_host: z.coerce.number().optional() }).nullish(),
  }),
  belongs: (group, { scope }) => (group.project_id ?? scope.projectId) === scope.projectId,
  toLive: ({ id, name, members, rules, ...group }) => ({
    id,
    name,
    status: null,
    inputs: {
      name,
      policies: group.policy ?? group.policies?.[0],
      rules: rules?.max_server_per_host ? { maxServerPerHost: rules.max_server_per_host } : undefined,
    },
    outputs: { members },
  }),
})

const create = defineCreate<{ name: string } & Record<string, unknown>>('serverGroup.create', {
  ...where,
  key: 'server_group',
  lookalikes: async (ctx, { name }) =>
    (await listAll(groups, ctx)).filter((group) => group.name === name).map(({ id }) => id),
})
const remove = defineDelete('serverGroup.delete', where)

export const serverGroupDriver: Driver<typeof kinds.serverGroup> = {
  ...groups,
  manage: {
    async create({ ctx, inputs: { name, policies, rules, valueSpecs } }) {
      const most = rules?.maxServerPerHost
      const terms = (await nova(ctx).supports(ONE_POLICY))
        ? { policy: policies, rules: most && { max_server_per_host: most } }
        : { policies: [policies] }
      return {
        steps: [
          create(`Create server group ${name}`, { fields: { ...toExtra(valueSpecs), name, ...terms } }),
        ],
        usage: { serverGroups: 1 },
      }
    },
    async remove({ live }) {
      const { length } = live.outputs.members
      const members =
        length > 0
          ? `, and its hold on ${length} instance${length === 1 ? '' : 's'}. They keep running, but can never join another group`
          : ''
      return {
        steps: [remove(`Delete server group ${live.name}`, {}, { removes: true })],
        losses: [`The server group ${live.name}${members}.`],
        usage: { serverGroups: -1 },
      }
    },
    // Only anti-affinity takes rules, so another policy leaves the old ones behind.
    succeed: ({ wanted, changed }) =>
      wanted.policies === 'anti-affinity' || changed.has('rules')
        ? {}
        : { inputs: { rules: undefined }, resets: ['rules'] },
  },
}
