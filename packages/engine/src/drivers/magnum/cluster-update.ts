import { compareVersions, kinds } from '@sextant/resources'

import { type Draft, joinDrafts, type Updating } from '../../driver.ts'
import { invalid, needsReplace } from '../../problem.ts'
import { orGap } from '../wire.ts'
import { requireBalancer } from './cluster-create.ts'
import type { Cluster } from './cluster-read.ts'
import { upgrade } from './cluster-steps.ts'
import { defaultGroup, listGroups, readGroup } from './group-read.ts'
import type { Family } from './labels.ts'
import { readStack } from './nodes.ts'
import { planScale, requireChangeable } from './scale.ts'

type Update = Updating<Cluster, Family>

const isHeats = async ({ ctx, live }: Update) => Boolean(await orGap([], [], () => readStack(ctx, live)))

async function planCount(update: Update, input: 'nodeCount' | 'masterCount'): Promise<Draft> {
  const { ctx, live, present, wanted, changed, options } = update
  const [from, to] = [present[input] ?? 1, wanted[input] ?? 1]
  const summary = defaultGroup(await listGroups(ctx, live.id), input === 'masterCount' ? 'master' : 'worker')
  const group = summary && (await readGroup(ctx, live.id, summary.uuid))
  if (input === 'masterCount') {
    if (!group || (await isHeats(update)))
      throw needsReplace(input, 'Magnum’s Heat driver built this cluster, and cannot resize a control plane.')
    requireBalancer(to, present.masterLbEnabled)
  } else if (group) {
    const { minNodeCount = 0, maxNodeCount = Infinity } = group.inputs
    const limit =
      to < minNodeCount ? `minimum of ${minNodeCount}` : to > maxNodeCount && `maximum of ${maxNodeCount}`
    if (limit)
      throw invalid({
        path: input,
        message: `The node group ${group.name} has a ${limit}. Change that first.`,
      })
  }
  const takesChoice = input === 'nodeCount' || !changed.has('nodeCount')
  const nodesToRemove = takesChoice ? options.nodesToRemove : undefined
  return planScale(update, { cluster: live, group, input, from, to, nodesToRemove })
}

async function planUpgrade(update: Update): Promise<Draft> {
  const { live, find } = update
  const templateId = update.wanted.clusterTemplateId ?? ''
  const template = await find(kinds.clusterTemplate, templateId)
  const [from, to] = [live.outputs.coeVersion, template?.outputs.version]
  const warnings = ['An upgrade replaces the nodes one at a time, so every pod is restarted.']
  if (from && to && compareVersions(to, from) < 0)
    warnings.push(`This goes back from ${from} to ${to}, and Kubernetes does not support going back.`)
  const contested = Object.entries(update.present.labels ?? {})
    .filter(([key, value]) => (template?.inputs.labels?.[key] ?? value) !== value)
    .map(([key]) => key)
  if (contested.length > 0)
    warnings.push(`The new template has its own ${contested.join(', ')}, which may take the place of yours.`)
  if (await isHeats(update))
    warnings.push('Magnum’s Heat driver built this cluster. Since 2024.1 that driver refuses every upgrade.')
  const label = `Upgrade ${live.name} to ${template?.name ?? 'the new template'}`
  return {
    steps: [upgrade(label, { templateId }, { settles: ['clusterTemplateId'] })],
    warnings,
    downtime: true,
    verb: 'upgrade',
  }
}

export async function planUpdate(update: Update): Promise<Draft> {
  const { live, changed } = update
  for (const input of changed) requireChangeable(live, input)
  return joinDrafts(
    changed.has('masterCount') && (await planCount(update, 'masterCount')),
    changed.has('nodeCount') && (await planCount(update, 'nodeCount')),
    changed.has('clusterTemplateId') && (await planUpgrade(update)),
  )
}
