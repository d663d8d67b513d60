import { kinds } from '@sextant/resources'
import { settingsOf } from '@sextant/resources/heat'

import type { Creating, Draft, Driver, Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { absorb } from './absorb.ts'
import { type Contents, inOwnWords, isEmptied, readContents } from './contents.ts'
import { lossOf } from './losses.ts'
import { withClusters } from './owner.ts'
import { previewCreate } from './preview.ts'
import { findStack, listStacks, type Stack } from './read.ts'
import { limitOf, requireSecrets, valuesOf, warnOfFiles } from './request.ts'
import { readResources } from './resources.ts'
import { checkedBundle, templateOnWire } from './source.ts'
import { act, create, destroy } from './steps.ts'
import { planUpdate } from './update.ts'

/** Its owner would neither know of a change nor survive every one. */
function requireFree({ name, managedBy }: Live): void {
  if (!managedBy) return
  const owner = managedBy.kind === kinds.cluster.name ? `the cluster ${managedBy.name}` : managedBy.name
  throw new ProblemError('forbidden', `The stack ${name} belongs to ${owner}. Change that instead.`)
}

async function planCreate({ ctx, inputs, replaces }: Creating<Stack, Contents>): Promise<Draft> {
  const sent = checkedBundle(inputs)
  const parameters = valuesOf(inputs, sent)
  const warnings = requireSecrets(parameters, sent, 'A new stack is sent every value', replaces)
  const body = {
    stack_name: inputs.name,
    ...templateOnWire(inputs, sent),
    files: sent.files,
    environment: settingsOf(sent.environment),
    parameters,
    disable_rollback: inputs.disableRollback ?? true,
    timeout_mins: inputs.timeout,
    tags: inputs.tags?.join(',') || undefined,
  }
  return {
    steps: [create(`Create stack ${inputs.name}`, body, limitOf(inputs))],
    parts: await previewCreate(ctx, body),
    warnings: [...warnOfFiles(inputs, sent), ...warnings],
  }
}

const action = (name: string, label: string) => (live: Live) => {
  requireFree(live)
  return {
    steps: [act(`${label} ${live.name}`, { name: live.name, action: name })],
    downtime: name === 'suspend',
  }
}

export const stackDriver: Driver<Stack, Contents> = {
  kind: kinds.stack,
  async *list(ctx) {
    yield { items: await withClusters(ctx, await listStacks(ctx)) }
  },
  find: findStack,
  complete: async (ctx, live) => {
    const [whole, [owned]] = await Promise.all([readContents(ctx, live), withClusters(ctx, [live])])
    return { ...whole, managedBy: owned?.managedBy }
  },
  narrow: inOwnWords,
  manage: {
    absorb,
    create: planCreate,
    update(planning) {
      requireFree(planning.live)
      return planUpdate(planning)
    },
    isUnfinished: ({ live, options }) =>
      options.reapply === true ||
      isEmptied(live) ||
      /^(CREATE|UPDATE|ROLLBACK|CHECK)_FAILED$/.test(live.status ?? ''),
    async remove({ ctx, live }) {
      requireFree(live)
      const made = (await readResources(ctx, live)).filter(
        ({ nestedStackId, status }) => !nestedStackId && !/^(INIT|DELETE)_COMPLETE$/.test(status),
      )
      const { losses = [], touches } = lossOf(made.map((resource) => ({ resource, fate: 'is deleted' })))
      return {
        steps: [destroy(`Delete stack ${live.name}`, { name: live.name }, { removes: true })],
        losses: [`The stack ${live.name}, with its outputs and events.`, ...losses],
        touches,
        downtime: made.some(({ link }) => link !== null),
      }
    },
  },
  actions: {
    check: action('check', 'Check'),
    suspend: action('suspend', 'Suspend'),
    resume: action('resume', 'Resume'),
    cancelUpdate: action('cancel_update', 'Cancel the update of'),
  },
}
