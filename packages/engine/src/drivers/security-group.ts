import { hasCode, path } from '@sextant/openstack'
import {
  ALL_EGRESS,
  deepEqual,
  describeRule,
  includesEqual,
  kinds,
  normalizeRule,
  type Rule,
} from '@sextant/resources'
import { z } from 'zod'

import { type Context, neutron } from '../context.ts'
import { type Draft, type Driver, listAll, type Live, type Planning } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { defineStep, type StepDraft } from '../step.ts'
import { defineCreate } from './common-steps.ts'
import { neutronItem, ownOnly, PORTS_LINGER_MS } from './neutron.ts'
import { addressesOf, instanceOf, listPorts } from './port.ts'
import { fromWire, ruleSchema, toWire } from './security-rule-wire.ts'
import { collection, deleteIfThere, maybeText } from './wire.ts'

type Group = typeof kinds.securityGroup

const where = { service: neutron, path: '/security-groups' }

const groups = collection(kinds.securityGroup, {
  ...ownOnly,
  ...where,
  key: 'security_groups',
  itemKey: 'security_group',
  schema: neutronItem.extend({ description: maybeText, security_group_rules: z.array(ruleSchema) }),
  toLive({ id, name, description, security_group_rules: wire, created_at: createdAt }) {
    // Neutron's order changes from one read to the next.
    const sorted = wire.toSorted(
      (a, b) =>
        b.direction.localeCompare(a.direction) ||
        (a.port_range_min ?? 0) - (b.port_range_min ?? 0) ||
        a.id.localeCompare(b.id),
    )
    return {
      id,
      name,
      status: null,
      inputs: {
        name,
        description: description ?? undefined,
        rules: sorted.map((rule) => fromWire(rule, id)),
      },
      outputs: {
        allRules: sorted.map((rule) => ({ ...fromWire(rule, id), id: rule.id })),
        ruleCount: wire.length,
        createdAt,
      },
    }
  },
})

const create = defineCreate<{ name: string; description?: string }>('securityGroup.create', {
  ...where,
  key: 'security_group',
  lookalikes: async (ctx, { name }) =>
    (await listAll(groups, ctx)).filter((group) => group.name === name).map(({ id }) => id),
})

const edit = defineStep<{ name?: string; description?: string }>('securityGroup.edit', {
  call: ({ ctx, id, args }) =>
    neutron(ctx).request('PUT', path`/security-groups/${id}`, { body: { security_group: args } }),
})

const addRule = defineStep<{ rule: Rule }>('securityGroup.addRule', {
  call: ({ ctx, id, args }) =>
    neutron(ctx)
      .request('POST', '/security-group-rules', { body: { security_group_rule: toWire(args.rule, id) } })
      .catch((error: unknown) => {
        // Neutron refuses a duplicate, which makes this call harmless to repeat.
        if (!hasCode(error, 'conflict') || !/already exists/i.test(error.message)) throw error
        return { requestId: error.requestId }
      }),
})

const dropRule = defineStep<{ rule: string }>('securityGroup.dropRule', {
  call: ({ ctx, args }) => deleteIfThere(neutron(ctx), path`/security-group-rules/${args.rule}`),
})

const dropDefaults = defineStep('securityGroup.dropDefaultRules', {
  async call({ ctx, id }) {
    const replies = await Promise.all(
      ((await groups.find(ctx, id))?.outputs.allRules ?? []).map((rule) =>
        deleteIfThere(neutron(ctx), path`/security-group-rules/${rule.id ?? ''}`),
      ),
    )
    return replies[0] ?? {}
  },
})

const usersOf = (ctx: Context, id: string) => listPorts(ctx, { ...ownOnly.query(ctx), security_groups: id })

const remove = defineStep('securityGroup.delete', {
  ready: async ({ ctx, id, waitedMs }) => waitedMs > PORTS_LINGER_MS || (await usersOf(ctx, id)).length === 0,
  call: ({ ctx, id }) => deleteIfThere(neutron(ctx), path`/security-groups/${id}`),
})

async function sentence({ find }: Planning, rule: Rule): Promise<string> {
  const { traffic, way, peer } = describeRule(rule, (await find(kinds.securityGroup, rule.fromGroupId))?.name)
  return `${traffic.replace(/^(All|Protocol)/, (word) => word.toLowerCase())} ${way} ${peer}`
}

function allowing(planning: Planning, rules: Rule[], present: Rule[]): Promise<StepDraft[]> {
  const added = rules.filter((rule, index) => !includesEqual([...present, ...rules.slice(0, index)], rule))
  return Promise.all(added.map(async (rule) => addRule(`Allow ${await sentence(planning, rule)}`, { rule })))
}

function egressWarning(rules: Rule[], remaining: Rule[]): string[] {
  const narrows = rules.some((rule) => rule.direction === 'egress' && !includesEqual(ALL_EGRESS, rule))
  return narrows && ALL_EGRESS.some((rule) => includesEqual(remaining, rule))
    ? [
        'The group also has rules that let all traffic out, so yours limit nothing until you edit it and remove those.',
      ]
    : []
}

/** The ports of SSH and RDP. */
const ADMIN_PORTS = [22, 3389]

function exposureWarnings(added: Rule[]): string[] {
  const reachesAdmin = ({ ipProtocol, fromPort = 0, toPort = 0 }: Rule) =>
    ipProtocol === 'any' ||
    (ipProtocol === 'tcp' && ADMIN_PORTS.some((port) => fromPort <= port && port <= toPort))
  return added
    .filter((rule) => rule.direction === 'ingress' && rule.cidr?.endsWith('/0') && reachesAdmin(rule))
    .map((rule) => describeRule(rule))
    .map(
      ({ traffic, peer }) =>
        `${traffic} is open to ${peer}, so anyone who can reach an instance can try to sign in.`,
    )
}

async function planRemove(
  { ctx, find, afterwards }: Planning,
  { id, name, outputs }: Live<Group>,
): Promise<Draft> {
  if (name === 'default')
    throw new ProblemError('conflict', 'Every project has a group named default, so it cannot be deleted.')
  const [joined, all] = await Promise.all([usersOf(ctx, id), listAll(groups, ctx)])
  const fates = await Promise.all(
    joined.map((port) => afterwards(kinds.instance, instanceOf(port) ?? port.id)),
  )
  const ports = joined.filter(
    (_port, index) => fates[index] === undefined || fates[index]?.securityGroupIds?.includes(id),
  )
  const names = await Promise.all(
    ports
      .slice(0, 10)
      .map(
        async (port) =>
          (await find(kinds.instance, instanceOf(port) ?? undefined))?.name ??
          `the port ${addressesOf(port)[0] ?? port.id}`,
      ),
  )
  const trusting = all.filter((other) => other.inputs.rules?.some((rule) => rule.fromGroupId === id))
  return {
    steps: [remove(`Delete security group ${name}`, {}, { removes: true })],
    losses: [
      `The security group ${name}, with its ${outputs.ruleCount} rule${outputs.ruleCount === 1 ? '' : 's'}.`,
      ...trusting.map((other) => `The rules of ${other.name} that refer to it.`),
    ],
    warnings:
      names.length > 0
        ? [
            `It is used by ${[...new Set(names)].join(', ')}${ports.length > 10 ? ' and others' : ''}. Neutron refuses to delete it until they have left it.`,
          ]
        : [],
    usage: { securityGroups: -1, securityGroupRules: -(outputs.ruleCount ?? 0) },
    touches: trusting.map((other) => ({ kind: kinds.securityGroup.name, id: other.id, harms: true })),
  }
}

export const securityGroupDriver: Driver<Group> = {
  ...groups,
  normalize: ({ rules }, id) => (rules ? { rules: rules.map((rule) => normalizeRule(rule, id)) } : {}),
  manage: {
    async create(planning) {
      const { name, description, rules = [], deleteDefaultRules } = planning.inputs
      if (name.toLowerCase() === 'default')
        throw invalid({ path: 'name', message: 'Every project already has a group named default.' })
      const given = deleteDefaultRules ? [] : ALL_EGRESS
      const steps = await allowing(planning, rules, given)
      return {
        steps: [
          create(`Create security group ${name}`, { fields: { name, description } }),
          ...(deleteDefaultRules ? [dropDefaults('Remove the rules that it starts with', {})] : []),
          ...steps,
        ],
        warnings: [...exposureWarnings(rules), ...egressWarning(rules, given)],
        usage: { securityGroups: 1, securityGroupRules: given.length + steps.length },
      }
    },
    async update(planning) {
      const { live, present, wanted, changed } = planning
      if (changed.has('name') && [live.name, wanted.name?.toLowerCase()].includes('default')) {
        throw invalid({
          path: 'name',
          message: 'The name default belongs to the group that every project has.',
        })
      }
      const fields = {
        name: changed.has('name') ? wanted.name : undefined,
        description: changed.has('description') ? (wanted.description ?? '') : undefined,
      }
      const editing =
        changed.has('name') || changed.has('description')
          ? [edit(`Update security group ${live.name}`, fields, { settles: ['name', 'description'] })]
          : []
      if (!changed.has('rules')) return { steps: editing }

      const rules = wanted.rules ?? []
      const dropped = live.outputs.allRules.filter(
        ({ id: _id, ...rule }) => includesEqual(present.rules, rule) && !includesEqual(rules, rule),
      )
      const remaining = (live.inputs.rules ?? []).filter(
        (rule) => !dropped.some(({ id: _id, ...each }) => deepEqual(each, rule)),
      )
      const adding = await allowing(planning, rules, remaining)
      const dropping = await Promise.all(
        dropped.map(async ({ id, ...rule }) =>
          dropRule(`Stop allowing ${await sentence(planning, rule)}`, { rule: id ?? '' }),
        ),
      )
      const cutOff = dropped.length > 0 ? (await usersOf(planning.ctx, live.id)).length : 0
      // Adding first, so that traffic which both the old and the new rules allow is never cut.
      return {
        steps: [...editing, ...adding, ...dropping],
        warnings: [
          ...(cutOff > 0
            ? [
                `Traffic that only the removed rules allowed stops, on ${cutOff} interface${cutOff === 1 ? '' : 's'}.`,
              ]
            : []),
          ...exposureWarnings(rules.filter((rule) => !includesEqual(remaining, rule))),
          ...egressWarning(rules, remaining),
        ],
        usage: { securityGroupRules: adding.length - dropping.length },
      }
    },
    remove: (planning) => planRemove(planning, planning.live),
  },
}
