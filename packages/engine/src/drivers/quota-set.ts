import { hasCode, path, type VersionRange } from '@sextant/openstack'
import { formatAmount, type InputsOf, kinds, type Ref } from '@sextant/resources'
import { z } from 'zod'

import { chunksOf, mapInBatches } from '../batches.ts'
import { type Context, forDisplay, isAdmin, neutron, nova } from '../context.ts'
import { type Draft, type Driver, listAll, type Live } from '../driver.ts'
import { invalid, ProblemError } from '../problem.ts'
import { limitOf, NEUTRON_LIMITS, readNeutronQuota } from '../quota.ts'
import { defineStep } from '../step.ts'
import { projectDriver } from './project.ts'
import { orGap } from './wire.ts'

type QuotaSet = typeof kinds.quotaSet
type Limits = Partial<Omit<InputsOf<QuotaSet>, 'projectId' | 'region'>>

const { inputFields } = kinds.quotaSet
const isNeutrons = (name: string) => NEUTRON_LIMITS.some((each) => each.name === name)
const LIMITS = inputFields.filter(({ shape }) => shape.type === 'number')
const NOVA_LIMITS = LIMITS.filter(({ name }) => !isNeutrons(name)).map((each) => ({
  ...each,
  key: each.name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
}))

/** The limits that count something of the whole project's. */
const COUNTED = ['instances', 'cores', 'ram', 'serverGroups']

/** So many projects are read before the list shows them. */
const PAGE_SIZE = 48

/** The newest microversion that still has every limit. */
const ALL_KEYS = { max: '2.35' }

type Outputs = Live<QuotaSet>['outputs']

/** Each figure also stands alone, so that a list can be sorted by it. */
function outputsOf(usage: Outputs['usage']): Outputs {
  const usedOf = (name: string) => usage.find((each) => each.name === name)?.used ?? null
  const shares = usage.flatMap(({ used, limit }) =>
    limit === null ? [] : limit ? used / limit : Math.sign(used),
  )
  return {
    usage,
    fullest: shares.length > 0 ? Math.floor(100 * Math.max(...shares)) : null,
    instancesUsed: usedOf('instances'),
    coresUsed: usedOf('cores'),
    ramUsed: usedOf('ram'),
    floatingIpsUsed: usedOf('floatingIps'),
  }
}

async function read(ctx: Context, { id, name }: { id: string; name: string }): Promise<Live<QuotaSet>> {
  const entry = z.object({ limit: z.number(), in_use: z.number() })
  const schema = z.object({
    quota_set: z.record(z.string(), entry.or(z.string().transform(() => undefined))),
  })
  const version = (await nova(ctx).supports(ALL_KEYS)) ? ALL_KEYS : undefined
  const { quota_set: set } = await nova(ctx).get(path`/os-quota-sets/${id}/detail`, { schema, version })
  const usage = NOVA_LIMITS.filter((each) => COUNTED.includes(each.name)).map(
    ({ key, label, unit = null, ...each }) => ({
      name: each.name,
      label,
      unit,
      used: set[key]?.in_use ?? 0,
      limit: limitOf(set[key]?.limit ?? -1),
    }),
  )
  const limits = Object.fromEntries(NOVA_LIMITS.map((each) => [each.name, set[each.key]?.limit]))
  return {
    id,
    importId: `${id}/${ctx.scope.region}`,
    name,
    status: null,
    inputs: { projectId: id, ...limits },
    outputs: outputsOf(usage),
  }
}

async function complete(ctx: Context, live: Live<QuotaSet>): Promise<Live<QuotaSet>> {
  const gaps: NonNullable<Live['gaps']> = []
  const items =
    (await orGap(
      gaps,
      NEUTRON_LIMITS.map(({ name }) => name),
      () => readNeutronQuota(ctx, live.id),
    )) ?? []
  return {
    ...live,
    inputs: { ...live.inputs, ...Object.fromEntries(items.map(({ name, limit }) => [name, limit ?? -1])) },
    outputs: outputsOf([
      ...live.outputs.usage.filter(({ name }) => COUNTED.includes(name)),
      ...items.map((item) => ({ ...item, unit: null })),
    ]),
    gaps,
  }
}

/** Only an administrator can read another project's limits. */
async function projectsOf(ctx: Context): Promise<{ id: string; name: string }[]> {
  return (await listAll(projectDriver, ctx)).filter(({ id }) => isAdmin(ctx) || id === ctx.scope.projectId)
}

interface Setting {
  projectId: string
  limits: Record<string, number>
  version?: VersionRange
  makes: boolean
}

const setCompute = defineStep<Setting>('quotaSet.setCompute', {
  async call({ ctx, args: { projectId, limits, version, makes } }) {
    const schema = z.object({ quota_set: z.record(z.string(), z.unknown()) })
    const { data, requestId } = await nova(ctx).request('PUT', path`/os-quota-sets/${projectId}`, {
      body: { quota_set: limits },
      schema,
      version,
    })
    const ignored = Object.keys(limits).filter((key) => data.quota_set[key] !== limits[key])
    if (ignored.length > 0) {
      throw new ProblemError(
        'refused',
        `Nova accepted the request but did not store ${ignored.join(', ')}. A cloud with unified limits keeps them in Keystone.`,
        { requestId },
      )
    }
    return { requestId, id: makes ? projectId : undefined }
  },
})

const setNetwork = defineStep<Setting>('quotaSet.setNetwork', {
  async call({ ctx, args: { projectId, limits, makes } }) {
    const { requestId } = await neutron(ctx).request('PUT', path`/quotas/${projectId}`, {
      body: { quota: limits },
    })
    return { requestId, id: makes ? projectId : undefined }
  },
})

const forget = defineStep('quotaSet.forget', { call: () => Promise.resolve({}) })

function planLimits(
  projectId: string | Ref,
  live: Live<QuotaSet> | undefined,
  limits: Limits,
  makes: boolean,
): Draft {
  const valueOf = (name: string) => limits[name as keyof Limits]
  const errors = (live?.outputs.usage ?? []).flatMap(({ name, used, unit }) => {
    const limit = valueOf(name) ?? -1
    return limit >= 0 && limit < used
      ? [{ path: name, message: `The project already uses ${formatAmount(used, unit ? 'MiB' : undefined)}.` }]
      : []
  })
  if (errors.length > 0) throw invalid(...errors)

  const given = <T extends { name: string; key: string }>(all: readonly T[]) =>
    all.filter(({ name }) => valueOf(name) !== undefined)
  const wire = (all: { name: string; key: string }[]) =>
    Object.fromEntries(all.map(({ name, key }) => [key, valueOf(name) ?? -1]))
  const [compute, network] = [given(NOVA_LIMITS), given(NEUTRON_LIMITS)]
  if (compute.length + network.length === 0)
    throw invalid({ path: 'instances', message: 'Set at least one limit.' })
  const version = compute.some(({ needs }) => needs) ? ALL_KEYS : undefined
  const name = live?.name ?? 'the project'
  const settles = (all: { name: string }[]) => ({ settles: all.map((each) => each.name) })
  return {
    name,
    steps: [
      ...(compute.length > 0
        ? [
            setCompute(
              `Set the compute limits of ${name}`,
              { projectId, limits: wire(compute), version, makes },
              settles(compute),
            ),
          ]
        : []),
      ...(network.length > 0
        ? [
            setNetwork(
              `Set the network limits of ${name}`,
              { projectId, limits: wire(network), makes },
              settles(network),
            ),
          ]
        : []),
    ],
  }
}

const only = (limits: Limits, keep: (name: string) => boolean): Limits =>
  Object.fromEntries(LIMITS.map(({ name }) => [name, keep(name) ? limits[name as keyof Limits] : undefined]))

export const quotaSetDriver: Driver<QuotaSet> = {
  kind: kinds.quotaSet,
  async *list(ctx) {
    // Nova answers 400 for a project that was deleted after it was listed.
    const unlessDeleted = (error: unknown) => (hasCode(error, 'badRequest') ? [] : Promise.reject(error))
    let isNeutronDown = false
    const withNetwork = async (live: Live<QuotaSet>) => {
      // One failure is enough: waiting for it again in every project would hold up Nova's figures.
      const whole = isNeutronDown ? live : await complete(forDisplay(ctx), live)
      if (whole.gaps?.length) isNeutronDown = true
      return whole
    }
    for (const projects of chunksOf(await projectsOf(ctx), PAGE_SIZE)) {
      const sets = await mapInBatches(projects, async (project) =>
        read(ctx, project).then(withNetwork, unlessDeleted),
      )
      yield { items: sets.flat() }
    }
  },
  async find(ctx, id) {
    const project = (await projectsOf(ctx)).find((each) => each.id === id)
    return project && read(ctx, project)
  },
  complete,
  // Two calls for each project.
  pollMs: 60_000,
  fromImportId: (importId) => importId.split('/')[0],
  manage: {
    async create({ ctx, inputs, find }) {
      const live = await find(kinds.quotaSet, inputs.projectId)
      const draft = planLimits(inputs.projectId, live && (await complete(ctx, live)), inputs, true)
      return { ...draft, touches: live ? [{ kind: kinds.quotaSet.name, id: live.id }] : [] }
    },
    update: async ({ live, wanted, changed }) =>
      planLimits(
        live.id,
        live,
        only(wanted, (name) => changed.has(name as keyof Limits)),
        false,
      ),
    // Nova's own DELETE would put the project back on the defaults.
    remove: async ({ live: { name } }) => ({
      steps: [forget(`Stop tracking the quota of ${name}`, {}, { removes: true })],
      warnings: [`The limits of ${name} stay as they are.`],
    }),
    succeed: ({ wanted, changed, tracked }) => ({
      inputs: only(
        wanted,
        (name) => changed.has(name as keyof Limits) || tracked?.resolved[name] !== undefined,
      ),
    }),
  },
}
