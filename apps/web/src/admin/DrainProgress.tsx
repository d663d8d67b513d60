import type { Operation, Step } from '@sextant/resources'

import { StepLine } from '../operations/StepLine.tsx'
import { Group, Staying } from './Group.tsx'

const GROUPS: [Step['status'], string][] = [
  ['failed', 'Failed'],
  ['running', 'Moving'],
  ['pending', 'Waiting'],
  ['skipped', 'Not finished'],
  ['succeeded', 'Moved'],
]

/** One line for each server, at the step that it has reached, and grouped by how it stands. */
export function DrainProgress({ operation: { changes, steps, error } }: { operation: Operation }) {
  const reached = changes.flatMap(({ key, kind }) => {
    const own = kind === 'server' ? steps.filter((step) => step.key === key) : []
    return own.find(({ status }) => status !== 'succeeded') ?? own[0] ?? []
  })
  const line = (step: Step) => <StepLine key={step.id} step={step} reported={error?.detail} />
  return (
    <>
      <ul aria-label="First">{steps.slice(0, 1).map(line)}</ul>
      <Staying warnings={changes[0]?.warnings} />
      {GROUPS.map(([status, title]) => (
        <Group key={status} title={title} urgent={status === 'failed'}>
          {reached.filter((step) => step.status === status).map(line)}
        </Group>
      ))}
      <ul aria-label="Last">{steps.slice(-1).map(line)}</ul>
    </>
  )
}
