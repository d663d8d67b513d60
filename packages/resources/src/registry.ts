import type { Kind } from './kind.ts'
import { availabilityZone } from './kinds/availability-zone.ts'
import { clusterTemplate } from './kinds/cluster-template.ts'
import { cluster } from './kinds/cluster.ts'
import { flavor } from './kinds/flavor.ts'
import { image } from './kinds/image.ts'
import { instance } from './kinds/instance.ts'
import { keypair } from './kinds/keypair.ts'
import { network } from './kinds/network.ts'
import { port } from './kinds/port.ts'
import { project } from './kinds/project.ts'
import { securityGroup } from './kinds/security-group.ts'
import { subnet } from './kinds/subnet.ts'
import { volume } from './kinds/volume.ts'

/** Every kind, in the order of the navigation. */
export const kinds = {
  instance,
  keypair,
  image,
  flavor,
  availabilityZone,
  cluster,
  clusterTemplate,
  network,
  subnet,
  port,
  securityGroup,
  volume,
  project,
}

export type KindName = keyof typeof kinds

export const allKinds: Kind[] = Object.values(kinds)

export function findKind(name: string): Kind | undefined {
  return allKinds.find((kind) => kind.name === name)
}
