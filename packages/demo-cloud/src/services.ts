import { finishDetach } from './compute/server-interfaces.ts'
import { advanceServer } from './compute/server-tasks.ts'
import { nova } from './compute/service.ts'
import { advanceCluster } from './container-infra/cluster-tasks.ts'
import { magnum } from './container-infra/service.ts'
import type { Machines } from './frame/clock.ts'
import { keystone } from './identity/service.ts'
import { glance } from './image/service.ts'
import { neutron } from './network/service.ts'
import { heat } from './orchestration/service.ts'
import { advanceStack } from './orchestration/stack-tasks.ts'
import { placement } from './placement/service.ts'
import { detach } from './volume/attachments.ts'
import { cinder } from './volume/service.ts'

export const services = [keystone, nova, glance, neutron, cinder, magnum, heat, placement]

export const machines: Machines = {
  server: advanceServer,
  detach: finishDetach,
  attachment: detach,
  cluster: advanceCluster,
  stack: advanceStack,
}
