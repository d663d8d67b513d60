import { bootsFromVolume, type FieldError, type InputsOf, isEmpty, kinds } from '@sextant/resources'

import { nova } from '../../context.ts'
import { addUsage, type Creating, type Draft, touching, type Usage } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import type { Size } from '../flavor.ts'
import { checkImageFits, checkNic } from './checks.ts'
import { checkDisks, newVolumesOf, toBootWire } from './disks.ts'
import { regroup } from './nic-steps.ts'
import { remembered } from './nics.ts'
import { powerSteps } from './power.ts'
import type { Instance } from './read.ts'
import { awaitPassword, launch, setTags } from './steps.ts'
import { within } from './timeouts.ts'
import { encodeFiles, encodeUserData, monitoringMetadata } from './user-data.ts'

/** What `count` instances of a size take from the quota. */
export function usageOf(size: Size | undefined, count: number): Usage {
  return { instances: count, cores: count * (size?.vcpus ?? 0), ram: count * (size?.ram ?? 0) }
}

function toHintsWire({ schedulerHints: [hints] = [] }: InputsOf<Instance>): object | undefined {
  if (!hints || isEmpty(hints)) return undefined
  const [near, bits] = hints.buildNearHostIp?.split('/') ?? []
  const some = <T>(items?: T[]) => (items?.length ? items : undefined)
  const named = {
    group: hints.group,
    different_host: some(hints.differentHosts),
    same_host: some(hints.sameHosts),
    // The filter compares numbers as numbers only if they are sent as such.
    query:
      hints.queries &&
      JSON.stringify(hints.queries.map((item) => (/^-?\d+(\.\d+)?$/.test(item) ? Number(item) : item))),
    target_cell: hints.targetCell,
    different_cell: some(hints.differentCells),
    build_near_host_ip: near,
    cidr: bits && `/${bits}`,
  }
  return {
    ...hints.additionalProperties,
    ...Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined)),
  }
}

async function checkPasswordKey({ inputs, find }: Creating<Instance>): Promise<FieldError[]> {
  const key = inputs.vendorOptions?.getPasswordData ? await find(kinds.keypair, inputs.keyPair) : undefined
  return key && key.outputs.algorithm !== 'RSA'
    ? [{ path: 'keyPair', message: 'The Windows password can be encrypted only to an RSA key.' }]
    : []
}

async function checkZoneHint({ inputs, find }: Creating<Instance>): Promise<FieldError[]> {
  const [zone] = inputs.availabilityZoneHints?.split(':') ?? []
  return zone && !(await find(kinds.availabilityZone, zone))
    ? [{ path: 'availabilityZoneHints', message: `There is no availability zone named ${zone}.` }]
    : []
}

export async function planCreate(planning: Creating<Instance>): Promise<Draft> {
  const { ctx, inputs, find, replaces } = planning
  const { name, networks = [], tags = [], blockDevices = [] } = inputs
  const flavor = await find(kinds.flavor, inputs.flavorId)
  const disks = await checkDisks(planning, inputs, flavor, replaces?.id)
  const errors = await Promise.all([
    checkImageFits(planning, inputs, 'flavorId', bootsFromVolume(blockDevices, inputs.imageId !== undefined)),
    checkPasswordKey(planning),
    checkZoneHint(planning),
    ...networks.map((nic, index) => checkNic(planning, nic, index, replaces?.id)),
  ])
  if (errors.flat().length + disks.errors.length > 0) throw invalid(...errors.flat(), ...disks.errors)

  const personality = encodeFiles(inputs)
  const version = personality
    ? { max: '2.56' }
    : blockDevices.some((each) => each.multiattach)
      ? { min: '2.60' }
      : {}
  const [takesAuto, takesTags] = await Promise.all([
    nova(ctx).supports({ min: '2.37' }),
    nova(ctx).supports({ min: '2.52' }),
  ])
  const groups = inputs.securityGroupIds ?? []
  const server = {
    name,
    flavorRef: inputs.flavorId,
    ...toBootWire(inputs),
    key_name: inputs.keyPair,
    networks: networks.length === 0 && takesAuto ? (inputs.networkMode ?? 'auto') : undefined,
    security_groups: groups.length > 0 ? groups.map((id) => ({ name: id })) : undefined,
    availability_zone: inputs.availabilityZoneHints ?? inputs.availabilityZone,
    user_data: encodeUserData(inputs),
    personality,
    adminPass: inputs.adminPass,
    config_drive: inputs.configDrive,
    accessIPv4: inputs.accessIpV4,
    accessIPv6: inputs.accessIpV6,
    metadata: { ...inputs.metadata, ...monitoringMetadata(inputs) },
    tags: takesTags && tags.length > 0 ? [...new Set(tags)] : undefined,
  }
  const volumes = blockDevices.flatMap(({ sourceType, uuid }) =>
    sourceType === 'volume' && uuid ? [uuid] : [],
  )
  // Nova puts an instance with no groups in `default`, which would open up what its predecessor kept shut.
  const shutting = networks.flatMap(({ port }, index) =>
    replaces && groups.length === 0 && !port
      ? [regroup(`Remove ${name} from default`, { which: { index }, add: [], drop: 'others' })]
      : [],
  )
  const steps = [
    launch(`Launch ${name}`, {
      server,
      hints: toHintsWire(inputs),
      version,
      nics: networks,
      volumes,
      inherited: remembered(planning.tracked?.memo, 'volumes'),
    }),
    ...(tags.length > 0 && !takesTags ? [setTags(`Tag ${name}`, { add: tags, drop: [] })] : []),
    ...shutting,
    ...(inputs.vendorOptions?.getPasswordData
      ? [awaitPassword(`Wait for the Windows password of ${name}`, {})]
      : []),
    ...powerSteps(name, 'active', inputs.powerState ?? 'active'),
  ]
  const warnings = [...disks.warnings]
  if (groups.length > 0 && networks.some((nic) => nic.port))
    warnings.push(
      'An existing port keeps its own security groups: Nova does not add the ones named here to it.',
    )
  if (personality && !inputs.configDrive)
    warnings.push('Most clouds deliver injected files only on a config drive, which is off.')
  return {
    steps: within(inputs.timeouts?.create, steps),
    warnings,
    usage: addUsage(usageOf(flavor?.inputs, 1), ...newVolumesOf(inputs)),
    touches: volumes.flatMap((id) => touching(kinds.volume, id)),
  }
}
