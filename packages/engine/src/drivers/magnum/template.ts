import { path } from '@sextant/openstack'
import { deepEqual, type InputsOf, isEmpty, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, magnum } from '../../context.ts'
import { type Creating, type Draft, type Driver, listAll, type Live, type Updating } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep, newSince } from '../../step.ts'
import { defineDelete } from '../common-steps.ts'
import { checkExternal, checkSubnet, distroOf } from './checks.ts'
import { clusters } from './cluster-read.ts'
import { ownNamed, withIds } from './names.ts'
import { type Template, TEMPLATE_INPUTS, type TemplateInput, templates, wireName } from './template-read.ts'

type Values = Partial<InputsOf<Template>>

const where = { service: magnum, path: '/clustertemplates' }

const create = defineStep<Record<string, unknown>, string[]>('clusterTemplate.create', {
  mark: ({ ctx, args }) => ownNamed(templates, ctx, args.name),
  async call({ ctx, args }) {
    const call = { body: args, schema: z.object({ uuid: z.string() }) }
    const { data, requestId } = await magnum(ctx).request('POST', where.path, call)
    return { requestId, id: data.uuid }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await ownNamed(templates, ctx, args.name)),
})

/** A patch takes scalars only, so the labels go as one text. Null and the empty text are refused. */
function toOperation([input, value]: [string, unknown]) {
  const at = `/${wireName(input as TemplateInput)}`
  if (isEmpty(value)) return { op: 'remove', path: at }
  const asText = typeof value === 'boolean' || typeof value === 'object'
  return { op: 'replace', path: at, value: asText ? JSON.stringify(value) : value }
}

const patch = defineStep<{ values: Record<string, unknown> }>('clusterTemplate.patch', {
  call: ({ ctx, id, args }) =>
    magnum(ctx).request('PATCH', where.path + path`/${id}`, {
      body: Object.entries(args.values).map(toOperation),
    }),
  // Sending it again would not do: a template in use refuses a patch that changes nothing.
  async look({ ctx, id, args }) {
    const inputs: Record<string, unknown> = (await templates.find(ctx, id))?.inputs ?? {}
    const shows = ([input, value]: [string, unknown]) =>
      isEmpty(value) ? isEmpty(inputs[input]) : deepEqual(inputs[input], value)
    return Object.entries(args.values).every(shows) ? 'arrived' : 'absent'
  },
})

const remove = defineDelete('clusterTemplate.delete', where)

/** With the declared defaults spelled out, since Magnum's own differ from release to release. */
function valueOf(values: Values, input: TemplateInput): unknown {
  return (
    values[input] ?? kinds.clusterTemplate.inputFields.find(({ name }) => name === input)?.default ?? null
  )
}

async function planCreate({ inputs, find }: Creating<Template>): Promise<Draft> {
  const [distro] = await Promise.all([
    distroOf(find, inputs.image, 'image'),
    checkSubnet(find, inputs),
    checkExternal(find, inputs.externalNetworkId),
  ])
  const { name, clusterDistro } = inputs
  const body = TEMPLATE_INPUTS.map((input) => [wireName(input), valueOf(inputs, input)] as const)
  const steps = [
    create(
      `Create cluster template ${name}`,
      Object.fromEntries(body.filter(([, value]) => !isEmpty(value))),
    ),
  ]
  // Magnum overwrites the distribution with the image's as it makes the template.
  if (clusterDistro && clusterDistro !== distro)
    steps.push(patch(`Set the distribution of ${name} to ${clusterDistro}`, { values: { clusterDistro } }))
  return { steps, warnings: cautions(inputs) }
}

function cautions({ fixedNetwork, fixedSubnet, tlsDisabled }: Values): string[] {
  return [
    ...(fixedNetwork && !fixedSubnet ? ['With no fixed subnet here, each cluster has to name one.'] : []),
    ...(tlsDisabled ? ['Without TLS, anyone who can reach a cluster’s API controls that cluster.'] : []),
  ]
}

function requireOwn(ctx: Context, { name, outputs }: Live<Template>): void {
  if (outputs.projectId !== ctx.scope.projectId)
    throw new ProblemError(
      'forbidden',
      `The template ${name} belongs to another project. You can make a copy of it.`,
    )
}

const usersOf = async (ctx: Context, { id }: Live<Template>) =>
  (await listAll(clusters, ctx)).filter((cluster) => cluster.inputs.clusterTemplateId === id)

function inUse({ name }: Live<Template>, users: Live[], consequence: string): ProblemError {
  const names = users.map((cluster) => cluster.name).toSorted()
  const who = names.length === 1 ? `The cluster ${names[0]} uses` : `The clusters ${names.join(', ')} use`
  return new ProblemError('inUse', `${who} the template ${name}, so ${consequence}`)
}

async function planUpdate({ ctx, live, wanted, changed, find }: Updating<Template, unknown>): Promise<Draft> {
  requireOwn(ctx, live)
  const inputs = TEMPLATE_INPUTS.filter((input) => changed.has(input))
  const isFree = (input: TemplateInput) =>
    input === 'name' || input === 'hidden' || (input === 'public' && wanted.public)
  const patchOf = (some: TemplateInput[], label: string) =>
    patch(
      label,
      { values: Object.fromEntries(some.map((input) => [input, valueOf(wanted, input)])) },
      { settles: some },
    )
  // One patch each, which Magnum takes even while clusters use the template, in any project.
  if (inputs.every(isFree))
    return { steps: inputs.map((input) => patchOf([input], `Change “${input}” of ${live.name}`)) }

  const users = await usersOf(ctx, live)
  if (users.length > 0) {
    const advice = 'Make a copy with your changes, then upgrade to it.'
    throw inUse(live, users, `Magnum only lets it be renamed, hidden or published. ${advice}`)
  }
  if (changed.has('fixedNetwork') || changed.has('fixedSubnet')) await checkSubnet(find, wanted)
  if (changed.has('externalNetworkId')) await checkExternal(find, wanted.externalNetworkId)
  const distro = changed.has('image') ? await distroOf(find, wanted.image, 'image') : undefined
  const warnings = cautions(wanted)
  if (distro && distro !== wanted.clusterDistro)
    warnings.push(
      `The new image is ${distro}, but the distribution stays ${wanted.clusterDistro}. Change that too.`,
    )
  return { steps: [patchOf(inputs, `Update cluster template ${live.name}`)], warnings }
}

export const clusterTemplateDriver: Driver<Template> = {
  ...templates,
  complete: (ctx, live) => withIds(ctx, kinds.clusterTemplate, live),
  standalone: (ctx, all) => all.filter(({ outputs }) => outputs.projectId === ctx.scope.projectId),
  manage: {
    create: planCreate,
    update: planUpdate,
    async remove({ ctx, live, afterwards }) {
      requireOwn(ctx, live)
      const users: Live[] = []
      for (const cluster of await usersOf(ctx, live)) {
        const inputs = await afterwards(kinds.cluster, cluster.id)
        if (inputs === undefined || inputs?.clusterTemplateId === live.id) users.push(cluster)
      }
      if (users.length > 0) throw inUse(live, users, 'it cannot be deleted.')
      return {
        steps: [remove(`Delete cluster template ${live.name}`, {}, { removes: true })],
        losses: [`The cluster template ${live.name}.`],
      }
    },
  },
}
