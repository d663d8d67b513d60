import { describeStatus, formatAmount, type InputsOf, kinds, pairItems } from '@sextant/resources'

import { nova } from '../../context.ts'
import type { Draft, Live, Updating } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import type { StepDraft } from '../../step.ts'
import { describeSize } from '../flavor.ts'
import { checkImageFits, checkNic } from './checks.ts'
import { base64 } from './create.ts'
import { servesRequest } from './nics.ts'
import { powerSteps } from './power.ts'
import type { Facts, Instance, PowerState } from './read.ts'
import { serverAction } from './server-action.ts'
import {
  attachNic,
  detachNic,
  dropMetadata,
  rename,
  secureNewNic,
  setGroup,
  setMetadata,
  setPassword,
  setTags,
} from './steps.ts'

type Update = Updating<Instance, Facts>
type Input = keyof InputsOf<Instance>

/** One part of an edit: the inputs that it puts in place, and the states in which Nova allows it. */
interface Part {
  inputs: Input[]
  allowedIn?: (PowerState | 'ERROR')[]
  plan(update: Update): Draft | Promise<Draft>
}

/** These statuses have no power state, and do not pass by themselves. */
const STUCK = ['ERROR', 'RESCUE', 'VERIFY_RESIZE', 'UNKNOWN']

export function describeRootDisk({ name, outputs: { disk } }: Live<Instance>): string {
  return `Everything on the ${disk ? `${formatAmount(disk, 'GiB')} ` : ''}root disk of ${name}`
}

export function confirmResize(name: string): StepDraft {
  const action = {
    body: { confirmResize: null },
    logged: 'confirmResize',
    reaches: ['ACTIVE', 'SHUTOFF'],
    lingers: 'VERIFY_RESIZE',
  }
  return serverAction(`Confirm the resize of ${name}`, action)
}

async function resize(update: Update): Promise<Draft> {
  const { live, wanted, changed, find } = update
  const flavor = await find(kinds.flavor, wanted.flavorId)
  const [old, size] = [live.outputs, flavor?.outputs]
  if (flavor && live.inputs.imageId && (size?.disk ?? 0) < (old.disk ?? 0)) {
    const message = `A root disk cannot shrink: it has ${formatAmount(old.disk ?? 0, 'GiB')}, and ${flavor.name} has ${formatAmount(size?.disk ?? 0, 'GiB')}.`
    throw invalid({ path: 'flavorId', message })
  }
  const errors = changed.has('imageId') ? [] : await checkImageFits(update, wanted, 'flavorId')
  if (errors.some((error) => error.path === 'flavorId')) throw invalid(...errors)

  const running = live.status !== 'SHUTOFF'
  const { flavorId } = wanted
  const action = {
    body: { resize: { flavorRef: flavorId } },
    logged: 'resize',
    reaches: ['VERIFY_RESIZE'],
    flavorId,
  }
  return {
    steps: [
      serverAction(`Resize ${live.name} to ${flavor?.name ?? 'the new flavor'}`, action),
      confirmResize(live.name),
    ],
    warnings: [
      ...(size ? [`${live.name} goes from ${describeSize(old)} to ${describeSize(size)}.`] : []),
      ...(running ? [`${live.name} is shut down and started again for the resize.`] : []),
    ],
    downtime: running,
    usage: size && { cores: (size.vcpus ?? 0) - (old.vcpus ?? 0), ram: (size.ram ?? 0) - (old.ram ?? 0) },
  }
}

async function rebuild(update: Update): Promise<Draft> {
  const { ctx, live, wanted, changed, find } = update
  const blamed =
    (['imageId', 'keyPair', 'userData'] as const).find((input) => changed.has(input)) ?? 'imageId'
  if (!live.inputs.imageId)
    throw invalid({
      path: blamed,
      message: `${live.name} boots from a volume, which Sextant does not rebuild.`,
    })
  if (!wanted.imageId) throw invalid({ path: 'imageId', message: 'Choose an image.' })
  if (typeof wanted.imageId === 'string' && !(await find(kinds.image, wanted.imageId))) {
    throw invalid({
      path: 'imageId',
      message: 'This change rebuilds the instance, and its image has been deleted. Choose another.',
    })
  }
  const errors = await checkImageFits(update, wanted, 'imageId')
  for (const [input, min] of [
    ['keyPair', '2.54'],
    ['userData', '2.57'],
  ] as const) {
    if (changed.has(input) && !(await nova(ctx).supports({ min }))) {
      errors.push({
        path: input,
        message: `Changing this takes Nova ${min}, which this cloud lacks. Launch a new instance instead.`,
      })
    }
  }
  if (errors.length > 0) throw invalid(...errors)

  const body = {
    imageRef: wanted.imageId,
    key_name: changed.has('keyPair') ? (wanted.keyPair ?? null) : undefined,
    user_data: changed.has('userData') ? (wanted.userData ? base64(wanted.userData) : null) : undefined,
    // Nova makes up a new password unless it is given the old one again.
    adminPass: wanted.adminPass,
  }
  return {
    steps: [
      serverAction(`Rebuild ${live.name}`, {
        body: { rebuild: body },
        logged: 'rebuild',
        reaches: ['ACTIVE', 'SHUTOFF'],
      }),
    ],
    losses: [`${describeRootDisk(live)}, and on its other local disks. Its addresses and volumes stay.`],
    downtime: live.status !== 'SHUTOFF',
  }
}

async function networks(update: Update): Promise<Draft> {
  const { live, wanted, find } = update
  const [requests, nics] = [wanted.networks ?? [], live.facts?.nics ?? []]
  const pairs = pairItems(requests, nics, servesRequest)
  const errors = await Promise.all(
    requests.flatMap((nic, index) => (pairs[index] === -1 ? checkNic(update, nic, index, live.id) : [])),
  )
  if (errors.flat().length > 0) throw invalid(...errors.flat())

  const groups =
    nics.length > 0 || update.changed.has('securityGroupIds') ? wanted.securityGroupIds : undefined
  const dropped = nics.filter((_, index) => !pairs.includes(index))
  const added = requests.filter((_, index) => pairs[index] === -1)
  const names = await Promise.all(added.map(async ({ uuid }) => (await find(kinds.network, uuid))?.name))
  return {
    // Detaching first frees an address that a new interface may ask for.
    steps: [
      ...dropped.map(({ port, addresses }) =>
        detachNic(`Detach ${addresses.join(', ') || 'a port'} from ${live.name}`, { port }),
      ),
      ...added.flatMap((nic, index) => [
        attachNic(`Connect ${live.name} to ${names[index] ?? 'the port'}`, nic),
        // A port that Nova makes gets the default group, whatever the instance's other ports have.
        ...(nic.port || !groups
          ? []
          : [secureNewNic(`Give the new interface the security groups of ${live.name}`, { groups })]),
      ]),
    ],
    warnings: dropped.map(
      ({ addresses }) =>
        `${live.name} stops answering on ${addresses.join(', ') || 'a port'}, and on any floating IP that leads there.`,
    ),
    downtime: dropped.length > 0 && live.status === 'ACTIVE',
  }
}

async function securityGroups({ live, wanted, find }: Update): Promise<Draft> {
  const [have, want] = [live.inputs.securityGroupIds ?? [], [...new Set(wanted.securityGroupIds)]]
  const step = async (group: (typeof want)[number], member: boolean) => {
    const name = (await find(kinds.securityGroup, group))?.name ?? 'a security group'
    return setGroup(member ? `Add ${live.name} to ${name}` : `Remove ${live.name} from ${name}`, {
      group,
      member,
    })
  }
  // Adding first, so that traffic which both groups allow is never cut.
  const steps = await Promise.all([
    ...want.filter((group) => !have.some((each) => each === group)).map((group) => step(group, true)),
    ...have.filter((group) => !want.includes(group)).map((group) => step(group, false)),
  ])
  return {
    steps,
    warnings: want.length === 0 ? [`With no security group, no traffic reaches ${live.name}.`] : [],
  }
}

function metadata({ live, present, wanted }: Update): Draft {
  const want = wanted.metadata ?? {}
  const dropped = Object.keys(present.metadata ?? {}).filter((key) => !Object.hasOwn(want, key))
  const differing = Object.entries(want).filter(([key, value]) => live.outputs.allMetadata[key] !== value)
  return {
    steps: [
      ...dropped.map((key) => dropMetadata(`Remove the metadata key ${key} from ${live.name}`, { key })),
      ...(differing.length > 0
        ? [setMetadata(`Set metadata on ${live.name}`, { metadata: Object.fromEntries(differing) })]
        : []),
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

const REBUILT_BY: Input[] = ['imageId', 'keyPair', 'userData']
const ON_A_HOST: PowerState[] = ['active', 'shutoff', 'paused', 'suspended']

/** In the order that they run. The resize leads the rebuild, since the new image may need the larger flavor. */
const PARTS: Part[] = [
  {
    inputs: ['name'],
    plan: ({ live, wanted: { name = '' } }) => ({
      steps: [rename(`Rename ${live.name} to ${name}`, { name })],
    }),
  },
  { inputs: ['flavorId'], allowedIn: ['active', 'shutoff'], plan: resize },
  { inputs: REBUILT_BY, allowedIn: ['active', 'shutoff', 'ERROR'], plan: rebuild },
  { inputs: ['securityGroupIds'], plan: securityGroups },
  { inputs: ['networks'], allowedIn: ['active', 'shutoff', 'paused'], plan: networks },
  { inputs: ['metadata'], allowedIn: ON_A_HOST, plan: metadata },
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
    steps: drafts.flatMap((draft) => draft.steps),
    losses: drafts.flatMap((draft) => draft.losses ?? []),
    warnings: drafts.flatMap((draft) => draft.warnings ?? []),
    downtime: drafts.some((draft) => draft.downtime),
    usage: drafts.find((draft) => draft.usage)?.usage,
  }
}
