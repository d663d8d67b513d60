/** The kinds whose inputs take another shape in the provider. */
import {
  bootIndexOf,
  deepEqual,
  type Inputs,
  isEmpty,
  isObject,
  isSecret,
  type Kind,
} from '@sextant/resources'
import { bundle, mapOf, valueText } from '@sextant/resources/heat'

import type { Exported, Snapshot } from './snapshot.ts'

/** A further resource or a lookup. Its inputs are in the provider's words, and `refs` gives the kinds that they name. */
export interface Part {
  provider: NonNullable<Kind['provider']>
  /** Its name, after that of the resource. */
  suffix: string
  inputs: Inputs
  refs: Record<string, string>
  importId?: string
  ignored?: string[]
}

/** In a part's inputs: the resource that it is a part of. */
export const OWNER = Symbol('owner')

export interface Adapted {
  inputs: Inputs
  importId?: string
  ignored?: string[]
  /** Ignored only if they are written. */
  unread?: string[]
  notes?: string[]
  parts?: Part[]
  /** Inputs that take the id of what a lookup finds. */
  lookups?: Record<string, Part>
}

type Resource = Exported & { outputs: Inputs }

export const objectsIn = (list: unknown): Inputs[] => (Array.isArray(list) ? list.filter(isObject) : [])

/** The provider infers neither a boot order nor an image, and sends no image beside devices that do not name it. */
function spellOutDisks({ blockDevices, imageId, imageName }: Inputs, { targets }: Snapshot): Inputs {
  const image = imageId ?? (typeof imageName === 'string' ? targets?.[`image:${imageName}`]?.id : undefined)
  const hasImage = !isEmpty(imageId ?? imageName)
  const all = objectsIn(blockDevices) as Parameters<typeof bootIndexOf>[1]
  const devices = all.map((device) => ({
    ...device,
    uuid: device.uuid ?? (device.sourceType === 'image' ? (image ?? imageName) : undefined),
    bootIndex: bootIndexOf(device, all, hasImage),
  }))
  const root = devices.find((device) => device.bootIndex === 0)
  if (root?.destinationType === 'local') return { blockDevices: devices }
  if (root) return { blockDevices: devices, imageId: undefined, imageName: undefined }
  const local = { sourceType: 'image', destinationType: 'local', bootIndex: 0, deleteOnTermination: true }
  const first = devices.length > 0 && hasImage ? [{ ...local, uuid: image ?? imageName }] : []
  return { blockDevices: [...first, ...devices] }
}

export function adaptInstance({ id, inputs, outputs }: Resource, snapshot: Snapshot): Adapted {
  const attached = snapshot.resources
    .filter((each) => each.kind === 'interfaceAttach' && id && each.inputs.instanceId === id)
    .map((each) => each.inputs)
  const networks = objectsIn(inputs.networks)
    .filter(({ uuid, fixedIpV4 }) => !attached.some((a) => a.networkId === uuid && a.fixedIp === fixedIpV4))
    .map((nic) => (nic.port ? { ...nic, fixedIpV4: undefined, fixedIpV6: undefined } : nic))
  // An import finds every interface, in no set order, and knows only the network and the IPv4 address of each.
  const count = new Set(objectsIn(outputs.addresses).map(({ mac }) => mac)).size
  const isReadable =
    count === 1 &&
    networks.length === 1 &&
    networks.every((nic) => !nic.port && !nic.accessNetwork && !nic.fixedIpV6)
  const groups = Array.isArray(inputs.securityGroupIds) ? inputs.securityGroupIds : []
  // It reads the names of the groups of every interface.
  const hasOtherGroups =
    new Set([outputs.allSecurityGroupIds ?? groups].flat()).size !== groups.length ||
    groups.some((group) => snapshot.targets?.[`securityGroup:${String(group)}`]?.unique === false)
  // It takes any bootable volume for the root disk, and then forgets the image's id.
  const hasVolumes = !isEmpty(outputs.volumes)
  const isSuspended = inputs.powerState === 'suspended'
  return {
    inputs: {
      ...inputs,
      ...spellOutDisks(inputs, snapshot),
      networks,
      powerState: isSuspended ? undefined : inputs.powerState,
    },
    ignored: [
      ...(isReadable ? [] : ['networks']),
      ...(hasVolumes ? ['blockDevices'] : []),
      ...(hasOtherGroups ? ['securityGroups'] : []),
      ...(snapshot.targets?.[`flavor:${String(inputs.flavorId)}`] === null ? ['flavorId'] : []),
    ],
    unread: hasVolumes ? ['imageId'] : [],
    notes: isSuspended ? ['The provider cannot read a suspended instance, so resume it first.'] : [],
  }
}

/** The provider would clear a description, which is no input of Sextant's. */
export function adaptFloatingIp({ inputs, outputs }: Resource): Adapted {
  return { inputs, ignored: outputs.description ? ['description'] : [] }
}

export function adaptAssociation({ id, inputs }: Resource): Adapted {
  const { instanceId, networkId, ...rest } = inputs
  const port: Part = {
    provider: { pulumi: 'networking/getPort:getPort', terraform: 'networking_port_v2' },
    suffix: 'port',
    inputs: { deviceId: instanceId, ...(rest.fixedIp ? { fixedIp: rest.fixedIp } : { networkId }) },
    refs: { deviceId: 'instance', networkId: 'network' },
  }
  return { inputs: rest, importId: id, lookups: isEmpty(instanceId) ? {} : { portId: port } }
}

/** The provider takes every parameter as text, and reads back those with defaults too. */
export function adaptStack({ inputs, outputs }: Resource): Adapted {
  const { Bin } = mapOf(inputs.templateOpts)
  const form = typeof Bin === 'string' ? bundle({ templateOpts: { Bin } }).template?.form : undefined
  const texts = Object.entries(mapOf(inputs.parameters)).map(([name, value]): [string, unknown] => {
    if (typeof value === 'string' || isSecret(value)) return [name, value]
    const declared = form?.parameters.find((each) => each.name === name)
    return [name, declared ? valueText(declared, value) : JSON.stringify(value)]
  })
  const parameters = Object.fromEntries(texts)
  const isReadable =
    deepEqual(parameters, outputs.allParameters ?? {}) && !texts.some(([, value]) => isSecret(value))
  return { inputs: { ...inputs, parameters }, ignored: isReadable ? [] : ['parameters'] }
}
