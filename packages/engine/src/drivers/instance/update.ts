import { describeStatus, type InputsOf, isEmpty } from '@sextant/resources'

import type { Draft, Updating } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import type { StepDraft } from '../../step.ts'
import { requireUnlocked } from './checks.ts'
import { powerSteps } from './power.ts'
import type { Facts, Instance, PowerState } from './read.ts'
import { rebuild, REBUILT_BY, resize } from './reshape.ts'
import { networks, securityGroups } from './rewire.ts'
import { dropMetadata, relabel, setMetadata, setPassword, setTags } from './steps.ts'
import { within } from './timeouts.ts'
import { MONITORING_KEY, monitoringMetadata } from './user-data.ts'

type Update = Updating<Instance, Facts>
type Input = keyof InputsOf<Instance>

/** One part of an edit: the inputs that it puts in place, and the states in which Nova allows it. */
interface Part {
  inputs: readonly Input[]
  allowedIn?: (PowerState | 'ERROR')[]
  plan(update: Update): Draft | Promise<Draft>
}

/** These statuses have no power state, and do not pass by themselves. */
const STUCK = ['ERROR', 'RESCUE', 'VERIFY_RESIZE', 'UNKNOWN']

function labels({ live, wanted, changed }: Update): Draft {
  const value = (input: 'name' | 'accessIpV4' | 'accessIpV6') =>
    changed.has(input) ? (wanted[input] ?? '') : undefined
  const label = changed.has('name')
    ? `Rename ${live.name} to ${wanted.name}`
    : `Set the advertised addresses of ${live.name}`
  return {
    steps: [
      relabel(label, {
        name: value('name'),
        accessIPv4: value('accessIpV4'),
        accessIPv6: value('accessIpV6'),
      }),
    ],
  }
}

function metadata({ live, present, wanted }: Update): Draft {
  const want: Record<string, string> = { ...wanted.metadata, ...monitoringMetadata(wanted) }
  const ours = [...Object.keys(present.metadata ?? {}), ...(present.cloudMonitoring ? [MONITORING_KEY] : [])]
  const dropped = ours.filter((key) => !Object.hasOwn(want, key))
  const differing = Object.entries(want).filter(([key, value]) => live.outputs.allMetadata[key] !== value)
  const body = { metadata: { ...Object.fromEntries(differing), ...monitoringMetadata(wanted) } }
  return {
    steps: [
      ...dropped.map((key) => dropMetadata(`Remove the metadata key ${key} from ${live.name}`, { key })),
      ...(isEmpty(body.metadata) ? [] : [setMetadata(`Set metadata on ${live.name}`, body)]),
    ],
  }
}

function tags({ live, present, wanted }: Update): Draft {
  const add = wanted.tags ?? []
  return {
    steps: [
      setTags(`Set the tags of ${live.name}`, {
        add,
        drop: present.tags?.filter((tag) => !add.includes(tag)) ?? [],
      }),
    ],
  }
}

const ON_A_HOST: PowerState[] = ['active', 'shutoff', 'paused', 'suspended']

/** In the order that they run. The resize leads the rebuild, since the new image may need the larger flavor. */
const PARTS: Part[] = [
  { inputs: ['name', 'accessIpV4', 'accessIpV6'], plan: labels },
  { inputs: ['flavorId'], allowedIn: ['active', 'shutoff'], plan: resize },
  { inputs: REBUILT_BY, allowedIn: ['active', 'shutoff', 'ERROR'], plan: rebuild },
  { inputs: ['securityGroupIds'], plan: securityGroups },
  { inputs: ['networks'], allowedIn: ['active', 'shutoff', 'paused'], plan: networks },
  { inputs: ['metadata', 'cloudMonitoring'], allowedIn: ON_A_HOST, plan: metadata },
  { inputs: ['tags'], allowedIn: ON_A_HOST, plan: tags },
  {
    inputs: ['adminPass'],
    allowedIn: ['active'],
    plan: ({ live, wanted: { adminPass = '' } }) => ({
      steps: [setPassword(`Set the password of ${live.name}`, { adminPass })],
    }),
  },
]

function settling(steps: StepDraft[], settles: Input[]): StepDraft[] {
  return steps.map((step, index) => (index === steps.length - 1 ? { ...step, settles } : step))
}

export async function planUpdate(update: Update): Promise<Draft> {
  const { live, wanted, changed } = update
  requireUnlocked(update.ctx, live)
  const drafts: Draft[] = []
  const initial = live.inputs.powerState ?? 'active'
  let state = initial
  let stuck = STUCK.find((status) => status === live.status)
  const refuse = (path: string) =>
    invalid({
      path,
      message: `Nova cannot change this while the status of ${live.name} is “${describeStatus(live.status ?? '').label}”.`,
    })

  for (const part of PARTS) {
    const inputs = part.inputs.filter((input) => changed.has(input))
    const [first] = inputs
    // A rebuild sets the password itself.
    if (!first || (first === 'adminPass' && REBUILT_BY.some((input) => changed.has(input)))) continue
    if (part.allowedIn && !part.allowedIn.some((allowed) => allowed === (stuck ?? state))) {
      if (stuck) throw refuse(first)
      const warning = `Nova cannot make this change while ${live.name} is ${describeStatus(state).label.toLowerCase()}, so it is started first.`
      drafts.push({ steps: powerSteps(live.name, state, 'active'), warnings: [warning] })
      state = 'active'
    }
    if (part.allowedIn) stuck = undefined
    const draft = await part.plan(update)
    drafts.push({ ...draft, steps: settling(draft.steps, inputs) })
  }

  const final = changed.has('powerState') ? (wanted.powerState ?? 'active') : initial
  if (stuck && final !== state) throw refuse('powerState')
  drafts.push({
    steps: powerSteps(live.name, state, final),
    downtime: initial === 'active' && final !== 'active',
  })

  return {
    steps: within(
      wanted.timeouts?.update,
      drafts.flatMap((draft) => draft.steps),
    ),
    losses: drafts.flatMap((draft) => draft.losses ?? []),
    warnings: drafts.flatMap((draft) => draft.warnings ?? []),
    touches: drafts.flatMap((draft) => draft.touches ?? []),
    downtime: drafts.some((draft) => draft.downtime),
    usage: drafts.find((draft) => draft.usage)?.usage,
  }
}
