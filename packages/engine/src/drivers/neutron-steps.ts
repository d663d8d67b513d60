/** Making, editing, tagging and deleting, which Neutron does alike for networks, subnets, routers and ports. */
import { path } from '@sextant/openstack'
import { type Inputs, type InputsOf, isEmpty, type Kind } from '@sextant/resources'
import { z } from 'zod'

import { type Context, isAdmin, neutron } from '../context.ts'
import type { Draft, Live, Planning, Updating } from '../driver.ts'
import { defineStep, type StepDraft } from '../step.ts'
import { defineCreate } from './common-steps.ts'
import { neutronItem, ownOnly, PORTS_LINGER_MS } from './neutron.ts'
import { deleteIfThere, maybeText, textList } from './wire.ts'

export const taggedItem = neutronItem.extend({ description: maybeText, tags: textList })

export function readCommon({ id, name, description, tags, created_at }: z.infer<typeof taggedItem>) {
  const sorted = tags.toSorted()
  return {
    id,
    name,
    inputs: { name: name || undefined, description: description ?? undefined, tags: sorted },
    outputs: { allTags: sorted, createdAt: created_at },
  }
}

/** As a sentence calls it. Neutron's resources need no name. */
export const called = ({ id, name }: Pick<Live, 'id' | 'name'>): string => name || id.slice(0, 8)

export const isDoomed = ({ asked }: Planning, kind: Kind, id: string | null): boolean =>
  asked(kind).some((each) => each.action === 'delete' && each.id === id)

export const unlessAdmin = (ctx: Context, what: string): string[] =>
  isAdmin(ctx) ? [] : [`Most clouds let only an administrator ${what}.`]

/** `wire`: Neutron's name for each input that it takes as it is. Drivers add the others as `more`. */
export function neutronSteps<K extends Kind>(
  kind: K,
  wire: { [Name in keyof InputsOf<K>]?: string },
  isHeld?: (ctx: Context, id: string) => Promise<boolean>,
) {
  const key = kind.name
  const under = `/${key}s`
  const at = (id: string) => under + path`/${id}`
  const names: Record<string, string | undefined> = { name: 'name', description: 'description', ...wire }
  const sent = kind.inputFields.flatMap((field) => {
    const as = names[field.name]
    return as ? [{ ...field, as }] : []
  })

  const post = defineCreate<{ name?: string; network_id?: string }>(`${key}.create`, {
    service: neutron,
    path: under,
    key,
    async lookalikes(ctx, { name = '', network_id }) {
      const query = { ...ownOnly.query(ctx), network_id, name: name || undefined }
      const all = await neutron(ctx).list(under, { key: `${key}s`, schema: neutronItem, query })
      return all.filter((each) => each.name === name).map(({ id }) => id)
    },
  })
  const put = defineStep<Inputs>(`${key}.edit`, {
    call: ({ ctx, id, args }) => neutron(ctx).request('PUT', at(id), { body: { [key]: args } }),
  })
  const retag = defineStep<{ add: string[]; drop: string[] }>(`${key}.tag`, {
    async call({ ctx, id, args: { add, drop } }) {
      // The PUT replaces the whole list, and others' tags must stay.
      const present = await neutron(ctx).get(`${at(id)}/tags`, { schema: z.object({ tags: textList }) })
      const tags = [...new Set([...present.tags.filter((tag) => !drop.includes(tag)), ...add])]
      return neutron(ctx).request('PUT', `${at(id)}/tags`, { body: { tags } })
    },
  })
  const destroy = defineStep(`${key}.delete`, {
    ready: async ({ ctx, id, waitedMs }) => waitedMs > PORTS_LINGER_MS || !(await isHeld?.(ctx, id)),
    call: ({ ctx, id }) => deleteIfThere(neutron(ctx), at(id)),
  })

  function tagging(name: string, before: Inputs, after: Inputs): StepDraft[] {
    const [old, add] = [textList.parse(before.tags), textList.parse(after.tags)]
    const args = { add, drop: old.filter((tag) => !add.includes(tag)) }
    return [retag(`Tag ${kind.label} ${name}`.trim(), args, { settles: ['tags'] })]
  }

  return {
    create(inputs: Inputs, more: Inputs = {}, unnamed = ''): Draft {
      const name = typeof inputs.name === 'string' ? inputs.name : unnamed
      const given = sent.filter((each) => !isEmpty(inputs[each.name]))
      const fields = { ...Object.fromEntries(given.map((each) => [each.as, inputs[each.name]])), ...more }
      return {
        name: name || '(unnamed)',
        steps: [
          post(`Create ${kind.label} ${name}`.trim(), { fields }),
          ...(isEmpty(inputs.tags) ? [] : tagging(name, {}, inputs)),
        ],
        usage: { [`${key}s`]: 1 },
      }
    },
    edit({ live, present, wanted, changed }: Updating<K, unknown>, more: Inputs = {}): StepDraft[] {
      const values: Inputs = wanted
      const touched = [...changed].map(String)
      const own = sent
        .filter(({ name }) => touched.includes(name))
        .map(({ name, as, shape, default: usual }) => [
          as,
          values[name] ?? usual ?? (shape.type === 'list' ? [] : ''),
        ])
      const fields = Object.fromEntries(
        [...own, ...Object.entries(more)].filter(([, value]) => value !== undefined),
      ) as Inputs
      const settles = touched.filter((name) => name !== 'tags')
      return [
        ...(isEmpty(fields) ? [] : [put(`Update ${kind.label} ${called(live)}`, fields, { settles })]),
        ...(touched.includes('tags') ? tagging(called(live), present, wanted) : []),
      ]
    },
    remove: (live: Pick<Live, 'id' | 'name'>, forgets?: StepDraft['forgets']): Draft => ({
      steps: [destroy(`Delete ${kind.label} ${called(live)}`, {}, { removes: true, forgets })],
      usage: { [`${key}s`]: -1 },
    }),
  }
}

/** For a replacement: inputs that are neither copied nor tracked any longer. */
export const without = (names: string[]) => ({
  inputs: Object.fromEntries(names.map((name) => [name, undefined])),
  resets: names,
})
