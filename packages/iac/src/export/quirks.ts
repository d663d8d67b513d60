/** Where the provider differs from the declarations. A kind with no entry is written as it is declared. */
import type { Inputs, KindName } from '@sextant/resources'

import { type Adapted, adaptAssociation, adaptFloatingIp, adaptInstance, adaptStack } from './adapt.ts'
import type { Tool } from './model.ts'
import { adaptGroup } from './rules.ts'
import type { Exported, Snapshot } from './snapshot.ts'

/** Inputs go by their dotted paths, without indexes. */
export interface Quirks {
  /** The provider has no such input. */
  lacks?: string[]
  /** Written even at Sextant's default, since the provider has another or none. */
  stated?: string[]
  /** Sextant can read these, but an import does not. */
  unread?: string[]
  /** An import reads this output in the input's place. */
  readAs?: Record<string, string>
  /** References that the cloud keeps as they were written, by name or by id, and the provider compares as text. */
  held?: string[]
  /** Blocks that the provider takes as maps. */
  maps?: string[]
  /** The attribute that holds what Sextant calls its name. */
  nameAttribute?: string
  /** Terraform's names, where they are not just snake case. */
  renamed?: Record<string, string>
  /** Single values that go in a list. */
  listed?: string[]
  /** They show as a change after an import even when they are left out. */
  defaulted?: string[]
  /** What no list can say. */
  adapt?(this: void, resource: Exported & { outputs: Inputs }, snapshot: Snapshot): Adapted
}

const MAGNUM_HOLDS =
  'image imageId flavor flavorId masterFlavor externalNetworkId fixedNetwork fixedSubnet'.split(' ')

const QUIRKS: { [Name in KindName]?: Quirks & { [Only in Tool]?: Quirks } } = {
  instance: {
    lacks: [
      'accessIpV4',
      'accessIpV6',
      'cloudMonitoring',
      'securityGroupIds',
      'vendorOptions.getPasswordData',
    ],
    stated: ['blockDevices.destinationType'],
    unread: ['configDrive', 'tags'],
    adapt: adaptInstance,
    terraform: {
      renamed: {
        networks: 'network',
        blockDevices: 'block_device',
        personalities: 'personality',
        'schedulerHints.differentHosts': 'different_host',
        'schedulerHints.sameHosts': 'same_host',
        'schedulerHints.differentCells': 'different_cell',
        'schedulerHints.queries': 'query',
      },
      defaulted: ['forceDelete', 'stopBeforeDestroy', 'timeouts'],
    },
    pulumi: { lacks: ['timeouts'] },
  },
  interfaceAttach: { terraform: { unread: ['fixedIp'] } },
  serverGroup: { terraform: { listed: ['policies'] } },
  image: {
    stated: ['containerFormat'],
    defaulted: ['imageCachePath'],
    terraform: { defaulted: ['imageCachePath', 'timeouts'] },
    adapt: ({ inputs }) => ({
      inputs,
      notes: inputs.imageSourceUrl
        ? []
        : ['Its data is not in this code. To make it anew, add a file or an address.'],
    }),
  },
  flavor: { stated: ['isPublic'] },
  // Sextant means Neutron's limits, and the provider Nova's.
  quotaSet: { unread: ['floatingIps', 'securityGroups', 'securityGroupRules'] },
  cluster: {
    held: MAGNUM_HOLDS,
    stated: ['nodeCount'],
    unread: ['mergeLabels', 'region'],
    readAs: { labels: 'allLabels' },
  },
  nodeGroup: {
    held: MAGNUM_HOLDS,
    stated: ['nodeCount'],
    unread: ['mergeLabels'],
    readAs: { labels: 'allLabels' },
  },
  clusterTemplate: {
    held: MAGNUM_HOLDS,
    stated: ['floatingIpEnabled', 'serverType'],
    unread: ['image', 'flavor', 'masterFlavor'],
  },
  stack: {
    lacks: ['templateOpts.Files', 'environmentOpts.Files', 'environmentOpts.Paths'],
    stated: ['disableRollback', 'tags'],
    unread: ['templateOpts', 'environmentOpts', 'region'],
    maps: ['templateOpts', 'environmentOpts'],
    adapt: adaptStack,
  },
  floatingIp: { nameAttribute: 'address', adapt: adaptFloatingIp },
  floatingIpAssociate: { lacks: ['waitUntilAssociated'], adapt: adaptAssociation },
  volume: { unread: ['imageId'], defaulted: ['volumeRetypePolicy'] },
  securityGroup: { adapt: adaptGroup },
  network: { unread: ['tags'] },
  subnet: { unread: ['tags'], terraform: { renamed: { allocationPools: 'allocation_pool' } } },
  router: { unread: ['tags'] },
  port: {
    unread: ['tags', 'fixedIps', 'securityGroupIds', 'noSecurityGroups'],
    terraform: { renamed: { fixedIps: 'fixed_ip' } },
  },
}

export function quirksOf(kind: string, tool: Tool): Quirks {
  const { [tool]: own, ...common } = QUIRKS[kind as KindName] ?? {}
  const shared: Quirks = common
  return { ...shared, ...own, lacks: [...(shared.lacks ?? []), ...(own?.lacks ?? [])] }
}
