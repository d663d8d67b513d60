import { hasCode, path } from '@sextant/openstack'
import { kinds, SECRET } from '@sextant/resources'
import { MASK } from '@sextant/resources/heat'
import { z } from 'zod'

import { type Context, heat, isAdmin } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { isUuid, maybeNumber, maybeText, textList, textMap, time } from '../wire.ts'

export type Stack = typeof kinds.stack

const schema = z.object({
  id: z.string(),
  stack_name: z.string(),
  stack_status: z.string(),
  stack_status_reason: maybeText,
  /** Told only to an administrator, whose list holds every project's stacks. */
  project: maybeText,
  parent: maybeText,
  description: maybeText,
  template_description: maybeText,
  creation_time: time,
  updated_time: time,
  tags: textList,
  disable_rollback: z.boolean().optional(),
  timeout_mins: maybeNumber,
  parameters: textMap,
  capabilities: textList,
  notification_topics: textList,
  outputs: z
    .array(
      z.object({
        output_key: z.string(),
        output_value: z.unknown().optional(),
        description: maybeText,
        output_error: maybeText,
      }),
    )
    .default([]),
})

/** Heat's words for a description that was left out. */
const described = (text: string | null) => (text && /^No description( given)?$/.test(text) ? null : text)

function toLive(stack: z.infer<typeof schema>): Live<Stack> {
  const parameters = Object.entries(stack.parameters).filter(([name]) => !/^(OS|AWS)::/.test(name))
  return {
    id: stack.id,
    name: stack.stack_name,
    status: stack.stack_status,
    statusReason: stack.stack_status_reason ?? undefined,
    managedBy: stack.parent
      ? { kind: kinds.stack.name, id: stack.parent, name: 'its parent stack' }
      : undefined,
    inputs: {
      name: stack.stack_name,
      disableRollback: stack.disable_rollback,
      timeout: stack.timeout_mins ?? undefined,
      // Clearing the tags with a patch leaves an empty one.
      tags: stack.tags.filter(Boolean),
    },
    outputs: {
      status: stack.stack_status,
      statusReason: stack.stack_status_reason,
      description: described(stack.description),
      templateDescription: described(stack.template_description),
      outputs: stack.outputs
        .map((each) => ({
          outputKey: each.output_key,
          outputValue: each.output_value ?? null,
          description: described(each.description),
          outputError: each.output_error,
        }))
        .toSorted((a, b) => a.outputKey.localeCompare(b.outputKey)),
      allParameters: Object.fromEntries(
        parameters.map(([name, value]) => [name, value === MASK ? SECRET : value]),
      ),
      fetchedTemplate: null,
      capabilities: stack.capabilities,
      notificationTopics: stack.notification_topics,
      creationTime: stack.creation_time,
      updatedTime: stack.updated_time,
    },
  }
}

export async function listStacks(ctx: Context): Promise<Live<Stack>[]> {
  const all = await heat(ctx).list('/stacks', { key: 'stacks', schema, timeoutMs: ctx.patienceMs })
  return all.filter(({ project }) => (project ?? ctx.scope.projectId) === ctx.scope.projectId).map(toLive)
}

/** Working out the outputs is most of what a read costs. */
export async function findStack(
  ctx: Context,
  id: string,
  { outputs = false } = {},
): Promise<Live<Stack> | undefined> {
  // Heat also answers to names, but tracking and locks need the one true id.
  if (!isUuid(id)) return undefined
  const call = {
    schema: z.object({ stack: schema }),
    query: { resolve_outputs: outputs },
    timeoutMs: ctx.patienceMs,
  }
  const found = await heat(ctx)
    .find(path`/stacks/${id}`, call)
    .catch((error: unknown) => {
      // For an administrator Heat finds another project's stack, and then refuses the address that it gave.
      if (!hasCode(error, 'forbidden') || !isAdmin(ctx)) throw error
    })
  const { stack } = found ?? {}
  const projectId = stack?.parameters['OS::project_id'] ?? ctx.scope.projectId
  return stack?.id === id && stack.stack_status !== 'DELETE_COMPLETE' && projectId === ctx.scope.projectId
    ? toLive(stack)
    : undefined
}

export async function requireStack(ctx: Context, id: string): Promise<Live<Stack>> {
  const stack = await findStack(ctx, id)
  if (!stack) throw new ProblemError('notFound', `There is no stack ${id} here.`)
  return stack
}

export const pathOf = ({ name, id }: Pick<Live, 'name' | 'id'>): string => path`/stacks/${name}/${id}`
