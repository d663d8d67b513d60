import type { KindName } from '@sextant/resources'

import type { Driver } from '../driver.ts'
import { ProblemError } from '../problem.ts'
import { hostDriver } from './admin/host.ts'
import { serverDriver } from './admin/server.ts'
import { availabilityZoneDriver } from './availability-zone.ts'
import { flavorAccessDriver } from './flavor-access.ts'
import { flavorDriver } from './flavor.ts'
import { floatingIpAssociateDriver } from './floating-ip-associate.ts'
import { floatingIpDriver } from './floating-ip.ts'
import { stackDriver } from './heat/index.ts'
import { imageDriver } from './image.ts'
import { instanceDriver } from './instance/index.ts'
import { interfaceAttachDriver } from './interface-attach.ts'
import { keypairDriver } from './keypair.ts'
import { clusterDriver } from './magnum/cluster.ts'
import { nodeGroupDriver } from './magnum/node-group.ts'
import { clusterTemplateDriver } from './magnum/template.ts'
import { networkDriver } from './network.ts'
import { portDriver } from './port-driver.ts'
import { projectDriver } from './project.ts'
import { quotaSetDriver } from './quota-set.ts'
import { routerInterfaceDriver } from './router-interface.ts'
import { routerDriver } from './router.ts'
import { securityGroupDriver } from './security-group.ts'
import { serverGroupDriver } from './server-group.ts'
import { snapshotDriver } from './snapshot.ts'
import { subnetDriver } from './subnet.ts'
import { volumeAttachDriver } from './volume-attach.ts'
import { volumeDriver } from './volume-changes.ts'
import { volumeTypeDriver } from './volume-type.ts'

const drivers = {
  availabilityZone: availabilityZoneDriver,
  cluster: clusterDriver,
  clusterTemplate: clusterTemplateDriver,
  flavor: flavorDriver,
  flavorAccess: flavorAccessDriver,
  floatingIp: floatingIpDriver,
  floatingIpAssociate: floatingIpAssociateDriver,
  host: hostDriver,
  image: imageDriver,
  instance: instanceDriver,
  interfaceAttach: interfaceAttachDriver,
  keypair: keypairDriver,
  network: networkDriver,
  nodeGroup: nodeGroupDriver,
  port: portDriver,
  project: projectDriver,
  quotaSet: quotaSetDriver,
  router: routerDriver,
  routerInterface: routerInterfaceDriver,
  securityGroup: securityGroupDriver,
  server: serverDriver,
  serverGroup: serverGroupDriver,
  snapshot: snapshotDriver,
  stack: stackDriver,
  subnet: subnetDriver,
  volume: volumeDriver,
  volumeAttach: volumeAttachDriver,
  volumeType: volumeTypeDriver,
} satisfies Record<KindName, unknown>

export function findDriver(kind: string): Driver | undefined {
  // Each driver is typed by its own declaration; the engine treats them all alike.
  return Object.hasOwn(drivers, kind) ? (drivers[kind as KindName] as unknown as Driver) : undefined
}

export function driverOf(kind: string): Driver {
  const driver = findDriver(kind)
  if (!driver)
    throw new ProblemError(
      'notFound',
      `There is no kind named ${kind}. The kinds are ${Object.keys(drivers).join(', ')}.`,
    )
  return driver
}
