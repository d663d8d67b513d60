import type { Field } from './field.ts'
import type { Kind } from './kind.ts'
import { availabilityZone } from './kinds/availability-zone.ts'
import { clusterTemplate } from './kinds/cluster-template.ts'
import { cluster } from './kinds/cluster.ts'
import { flavorAccess } from './kinds/flavor-access.ts'
import { flavor } from './kinds/flavor.ts'
import { floatingIpAssociate } from './kinds/floating-ip-associate.ts'
import { floatingIp } from './kinds/floating-ip.ts'
import { host } from './kinds/host.ts'
import { image } from './kinds/image.ts'
import { instance } from './kinds/instance.ts'
import { interfaceAttach } from './kinds/interface-attach.ts'
import { keypair } from './kinds/keypair.ts'
import { network } from './kinds/network.ts'
import { nodeGroup } from './kinds/node-group.ts'
import { port } from './kinds/port.ts'
import { project } from './kinds/project.ts'
import { quotaSet } from './kinds/quota-set.ts'
import { routerInterface } from './kinds/router-interface.ts'
import { router } from './kinds/router.ts'
import { securityGroup } from './kinds/security-group.ts'
import { serverGroup } from './kinds/server-group.ts'
import { server } from './kinds/server.ts'
import { snapshot } from './kinds/snapshot.ts'
import { stack } from './kinds/stack.ts'
import { subnet } from './kinds/subnet.ts'
import { volumeAttach } from './kinds/volume-attach.ts'
import { volumeType } from './kinds/volume-type.ts'
import { volume } from './kinds/volume.ts'
import type { Inputs } from './values.ts'

/** Every kind, in the order of the navigation. */
export const kinds = {
  instance,
  keypair,
  serverGroup,
  image,
  flavor,
  availabilityZone,
  cluster,
  nodeGroup,
  clusterTemplate,
  stack,
  floatingIp,
  floatingIpAssociate,
  securityGroup,
  network,
  subnet,
  router,
  routerInterface,
  port,
  interfaceAttach,
  volume,
  volumeAttach,
  snapshot,
  volumeType,
  host,
  server,
  flavorAccess,
  quotaSet,
  project,
}

export type KindName = keyof typeof kinds

export const allKinds: Kind[] = Object.values(kinds)

export function findKind(name: string): Kind | undefined {
  return allKinds.find((kind) => kind.name === name)
}

/** What a field refers to, among the `fields` and `values` of its block. */
export function refOf(fields: Field[], target: Field, values: Inputs): Field['ref'] {
  const named = target.refBy && findKind(String(values[target.refBy]))
  return named
    ? { kind: named.name }
    : (target.ref ?? fields.find((each) => each.name === target.nameOf)?.ref)
}
