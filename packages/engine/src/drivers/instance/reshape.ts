/** The two edits that take an instance down: resize and rebuild. */
import type { VersionRange } from '@sextant/openstack'
import { formatAmount, kinds } from '@sextant/resources'

import { nova } from '../../context.ts'
import { type Draft, type Live, type Updating, touching } from '../../driver.ts'
import { invalid, needsReplace } from '../../problem.ts'
import type { StepDraft } from '../../step.ts'
import { describeSize } from '../flavor.ts'
import { describeVolume } from '../volume.ts'
import { checkImageFits } from './checks.ts'
import type { Facts, Instance } from './read.ts'
import { serverAction } from './server-action.ts'
import { encodeFiles, encodeUserData } from './user-data.ts'

type Update = Updating<Instance, Facts>

const RESTING = ['ACTIVE', 'SHUTOFF']

export const REBUILT_BY = ['imageId', 'keyPair', 'userData', 'cloudMonitoring', 'personalities'] as const

/** One sentence for each disk that lives on the instance's host. */
export function localDiskLosses({ name, outputs: { disk }, facts }: Live<Instance, Facts>): string[] {
  return [
    ...(facts?.onVolume
      ? []
      : [`Everything on the ${disk ? `${formatAmount(disk, 'GiB')} ` : ''}root disk of ${name}.`]),
    ...(facts?.ephemeral
      ? [`Everything on the ${formatAmount(facts.ephemeral, 'GiB')} ephemeral disk of ${name}.`]
      : []),
  ]
}

export function confirmResize(name: string): StepDraft {
  return serverAction(`Confirm the resize of ${name}`, {
    body: { confirmResize: null },
    logged: 'confirmResize',
    reaches: RESTING,
    lingers: 'VERIFY_RESIZE',
  })
}

export async function resize(update: Update): Promise<Draft> {
  const { live, wanted, changed, find } = update
  const { flavorId } = wanted
  const flavor = await find(kinds.flavor, flavorId)
  const [old, size] = [live.outputs, flavor?.inputs]
  if (flavor && !live.facts?.onVolume && (size?.disk ?? 0) < (old.disk ?? 0)) {
    throw needsReplace(
      'flavorId',
      `A root disk cannot shrink: it has ${formatAmount(old.disk ?? 0, 'GiB')}, and ${flavor.name} has ${formatAmount(size?.disk ?? 0, 'GiB')}.`,
    )
  }
  const errors = changed.has('imageId')
    ? []
    : await checkImageFits(update, wanted, 'flavorId', live.facts?.onVolume)
  if (errors.some((error) => error.path === 'flavorId')) throw invalid(...errors)

  const running = live.status !== 'SHUTOFF'
  const label = `Resize ${live.name} to ${flavor?.name ?? 'the new flavor'}`
  const action = { body: { resize: { flavorRef: flavorId } }, logged: 'resize', flavorId }
  return {
    steps: wanted.vendorOptions?.ignoreResizeConfirmation
      ? [
          serverAction(`${label}, and wait for the cloud to confirm it`, {
            ...action,
            reaches: RESTING,
            lingers: 'VERIFY_RESIZE',
          }),
        ]
      : [serverAction(label, { ...action, reaches: ['VERIFY_RESIZE'] }), confirmResize(live.name)],
    warnings: [
      ...(size
        ? [
            `${live.name} goes from ${describeSize(old)} to ${describeSize({ ...size, disk: old.disk === null ? null : size.disk })}.`,
          ]
        : []),
      ...(running ? [`${live.name} is shut down and started again for the resize.`] : []),
    ],
    downtime: running,
    usage: size && { cores: (size.vcpus ?? 0) - (old.vcpus ?? 0), ram: (size.ram ?? 0) - (old.ram ?? 0) },
  }
}

/** The one microversion range in which a rebuild takes all that it must. */
async function rebuildVersion({ ctx, live, changed }: Update, hasFiles: boolean): Promise<VersionRange> {
  const needs = [
    ['keyPair', '2.54'],
    ['userData', '2.57'],
    ['cloudMonitoring', '2.57'],
    ...(live.facts?.onVolume ? ([['imageId', '2.93']] as const) : []),
  ] as const
  const [input, min] = needs.findLast(([name]) => changed.has(name)) ?? []
  if (input && min && !(await nova(ctx).supports({ min })))
    throw needsReplace(input, `Changing this in place takes Nova ${min}, which this cloud lacks.`)
  if (input && input !== 'keyPair' && hasFiles)
    throw needsReplace(input, 'Nova cannot change this in place on an instance that has injected files.')
  return hasFiles ? { min, max: '2.56' } : { min }
}

export async function rebuild(update: Update): Promise<Draft> {
  const { live, wanted, changed, find } = update
  const { onVolume, bootVolume } = live.facts ?? {}
  const blamed = REBUILT_BY.find((input) => changed.has(input)) ?? 'imageId'
  if (onVolume && !live.inputs.imageId)
    throw needsReplace(
      blamed,
      `${live.name} boots from a volume that was not made from an image, so it cannot be rebuilt.`,
    )
  if (typeof wanted.imageId === 'string' && !(await find(kinds.image, wanted.imageId))) {
    throw invalid({
      path: 'imageId',
      message: 'This change rebuilds the instance, and its image has been deleted. Choose another.',
    })
  }
  const errors = await checkImageFits(update, wanted, 'imageId', onVolume)
  if (errors.length > 0) throw invalid(...errors)

  // Nova keeps neither the files nor the password, so both are sent again.
  const personality = encodeFiles(wanted)
  const body = {
    imageRef: wanted.imageId,
    key_name: changed.has('keyPair') ? (wanted.keyPair ?? null) : undefined,
    user_data:
      changed.has('userData') || changed.has('cloudMonitoring')
        ? (encodeUserData(wanted) ?? null)
        : undefined,
    personality,
    adminPass: wanted.adminPass,
  }
  const version = await rebuildVersion(update, personality !== undefined)
  const wipesVolume = bootVolume && changed.has('imageId')
  const losses = [
    ...localDiskLosses(live),
    ...(wipesVolume
      ? [
          `Everything on the ${describeVolume(bootVolume, await find(kinds.volume, bootVolume))}, which it boots from.`,
        ]
      : []),
  ]
  const image = await find(kinds.image, wanted.imageId)
  const notes = wipesVolume
    ? { reimaged: { bootVolume, stamp: live.facts?.stamp, imageId: wanted.imageId, imageName: image?.name } }
    : undefined
  const blind = changed.has('cloudMonitoring') && !update.tracked?.madeHere && wanted.userData === undefined
  return {
    steps: [
      serverAction(`Rebuild ${live.name}`, {
        body: { rebuild: body },
        version,
        logged: 'rebuild',
        reaches: RESTING,
        notes,
      }),
    ],
    losses: [
      ...(losses.length > 0 ? losses : [`Whatever ${live.name} holds in memory or in swap.`]),
      ...(blind ? ['Any user data that it has now, which the cloud does not tell.'] : []),
    ],
    warnings: [
      onVolume && !wipesVolume
        ? 'Its boot volume is left as it is, so the guest may not notice the change.'
        : 'Its id, its addresses and its data volumes stay.',
    ],
    touches: wipesVolume ? touching(kinds.volume, bootVolume, true) : [],
    downtime: live.status !== 'SHUTOFF',
  }
}
