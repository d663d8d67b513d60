/** The calls that take an instance from one power state to another. */
import type { StepDraft } from '../../step.ts'
import type { PowerState } from './read.ts'
import { serverAction } from './server-action.ts'

type Resting = Exclude<PowerState, 'active'>

interface Move {
  verb: string
  action: string
}

const MOVES: Record<Resting, { enter: Move; leave: Move; statuses: string[] }> = {
  shutoff: {
    enter: { verb: 'Stop', action: 'os-stop' },
    leave: { verb: 'Start', action: 'os-start' },
    statuses: ['SHUTOFF'],
  },
  paused: {
    enter: { verb: 'Pause', action: 'pause' },
    leave: { verb: 'Unpause', action: 'unpause' },
    statuses: ['PAUSED'],
  },
  suspended: {
    enter: { verb: 'Suspend', action: 'suspend' },
    leave: { verb: 'Resume', action: 'resume' },
    statuses: ['SUSPENDED'],
  },
  shelved_offloaded: {
    enter: { verb: 'Shelve', action: 'shelve' },
    leave: { verb: 'Unshelve', action: 'unshelve' },
    // A cloud may be set to offload much later, or never.
    statuses: ['SHELVED_OFFLOADED', 'SHELVED'],
  },
}

function move({ verb, action }: Move, name: string, reaches: string[]): StepDraft {
  return serverAction(`${verb} ${name}`, {
    body: { [action]: null },
    logged: action.replace('os-', ''),
    reaches,
  })
}

export function powerSteps(name: string, from: PowerState, to: PowerState): StepDraft[] {
  if (from === to) return []
  const steps: StepDraft[] = []
  // Only shelving works from every state; any other way leads through running.
  if (from !== 'active' && to !== 'shelved_offloaded') steps.push(move(MOVES[from].leave, name, ['ACTIVE']))
  if (to !== 'active') steps.push(move(MOVES[to].enter, name, MOVES[to].statuses))
  return steps
}
