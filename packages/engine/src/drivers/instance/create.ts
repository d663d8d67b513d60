import { isEmpty, kinds } from '@sextant/resources'

import { nova } from '../../context.ts'
import type { Creating, Draft, Usage } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import type { Size } from '../flavor.ts'
import { checkImageFits, checkNic } from './checks.ts'
import { powerSteps } from './power.ts'
import type { Instance } from './read.ts'
import { launch, setGroup, setTags } from './steps.ts'

export function base64(text: string): string {
  return Buffer.from(text).toString('base64')
}

/** What `count` instances of a size take from the quota. */
export function usageOf(size: Size | undefined, count: number): Usage {
  return { instances: count, cores: count * (size?.vcpus ?? 0), ram: count * (size?.ram ?? 0) }
}

export async function planCreate(planning: Creating<Instance>): Promise<Draft> {
  const { ctx, inputs, find, replaces } = planning
  const { name, networks = [], tags = [] } = inputs
  const errors = await Promise.all([
    checkImageFits(planning, inputs, 'flavorId'),
    ...networks.map((nic, index) => checkNic(planning, nic, index, replaces?.id)),
  ])
  if (errors.flat().length > 0) throw invalid(...errors.flat())

  const [flavor, takesAuto, takesTags] = await Promise.all([
    find(kinds.flavor, inputs.flavorId),
    nova(ctx).supports({ min: '2.37' }),
    nova(ctx).supports({ min: '2.52' }),
  ])
  const requested = networks.map(({ port, uuid, fixedIpV4 }) =>
    port ? { port } : { uuid, fixed_ip: fixedIpV4 },
  )
  const server = {
    name,
    flavorRef: inputs.flavorId,
    imageRef: inputs.imageId,
    key_name: inputs.keyPair,
    networks: requested.length > 0 ? requested : takesAuto ? 'auto' : undefined,
    security_groups: isEmpty(inputs.securityGroupIds)
      ? undefined
      : inputs.securityGroupIds?.map((id) => ({ name: id })),
    availability_zone: inputs.availabilityZone,
    user_data: inputs.userData && base64(inputs.userData),
    adminPass: inputs.adminPass,
    config_drive: inputs.configDrive,
    metadata: inputs.metadata,
    tags: takesTags && tags.length > 0 ? [...new Set(tags)] : undefined,
  }
  // Nova puts an instance with no groups in `default`, which would open up what its predecessor kept shut.
  const staysShut = replaces && !server.security_groups && networks.some((nic) => !nic.port)
  const ignoresGroups = server.security_groups && networks.some((nic) => nic.port)
  return {
    steps: [
      launch(`Launch ${name}`, { server, version: {}, nics: networks }),
      ...(tags.length > 0 && !takesTags ? [setTags(`Tag ${name}`, { add: tags, drop: [] })] : []),
      ...(staysShut ? [setGroup(`Remove ${name} from default`, { group: 'default', member: false })] : []),
      ...powerSteps(name, 'active', inputs.powerState ?? 'active'),
    ],
    warnings: ignoresGroups
      ? ['An existing port keeps its own security groups: Nova does not add the ones named here to it.']
      : [],
    usage: usageOf(flavor?.outputs, 1),
  }
}
