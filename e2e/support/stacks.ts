/** Heat's own view of a project's stacks. */
import { until } from './until.ts'
import type { Witness } from './witness.ts'

export interface HeatStack {
  id: string
  stack_name: string
  stack_status: string
  parameters: Record<string, string>
  tags: string[] | null
  timeout_mins: number | null
  disable_rollback: boolean
  outputs: { output_key: string; output_value: unknown }[]
}

/** By name or id. */
export async function readStack({ heat }: Witness, stack: string): Promise<HeatStack> {
  return (await heat.get<{ stack: HeatStack }>(`/stacks/${stack}`)).stack
}

export async function outputsOf(witness: Witness, stack: string): Promise<Record<string, unknown>> {
  const { outputs } = await readStack(witness, stack)
  return Object.fromEntries(outputs.map((each) => [each.output_key, each.output_value]))
}

export function waitForStack(witness: Witness, id: string, status: RegExp): Promise<HeatStack> {
  return until(
    `stack ${id} to be ${status.source}`,
    () => readStack(witness, id),
    (stack) => status.test(stack.stack_status),
  )
}

/** Makes a stack, and waits until it has succeeded or failed. `fields` are Heat's own. */
export async function createStack(witness: Witness, name: string, fields: object): Promise<HeatStack> {
  const { stack } = await witness.heat.post<{ stack: { id: string } }>('/stacks', {
    stack_name: name,
    ...fields,
  })
  return waitForStack(witness, stack.id, /^CREATE_(COMPLETE|FAILED)$/)
}

export async function removeStacks({ heat }: Witness): Promise<void> {
  const list = () => heat.list<HeatStack>('/stacks', 'stacks')
  const stacks = await list()
  for (const { stack_name, id } of stacks) await heat.delete(`/stacks/${stack_name}/${id}`)
  if (stacks.length > 0) await until('the stacks to go', list, (left) => left.length === 0)
}
