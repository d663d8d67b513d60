import { kinds } from '@sextant/resources'

import type { Driver } from '../../driver.ts'
import { planCreate } from './create.ts'
import { powerSteps } from './power.ts'
import {
  completeInstance,
  type Facts,
  findInstance,
  type Instance,
  listInstances,
  narrowInstance,
} from './read.ts'
import { planRemove, planSuccession } from './remove.ts'
import { serverAction } from './server-action.ts'
import { confirmResize, planUpdate } from './update.ts'

export const instanceDriver: Driver<Instance, Facts> = {
  kind: kinds.instance,
  list: listInstances,
  changes: listInstances,
  find: findInstance,
  complete: completeInstance,
  narrow: narrowInstance,
  pollMs: { busy: 2000, idle: 4000 },
  manage: { create: planCreate, update: planUpdate, remove: planRemove, succeed: planSuccession },
  actions: {
    start: ({ name }) => ({ steps: powerSteps(name, 'shutoff', 'active'), sets: { powerState: 'active' } }),
    stop: ({ name }) => ({
      steps: powerSteps(name, 'active', 'shutoff'),
      sets: { powerState: 'shutoff' },
      downtime: true,
    }),
    reboot: ({ name }) => ({
      steps: [
        serverAction(`Reboot ${name}`, {
          body: { reboot: { type: 'SOFT' } },
          logged: 'reboot',
          reaches: ['ACTIVE'],
        }),
      ],
      downtime: true,
    }),
    confirmResize: ({ name, inputs: { flavorId } }) => ({ steps: [confirmResize(name)], sets: { flavorId } }),
    revertResize: ({ name }) => ({
      steps: [
        serverAction(`Revert the resize of ${name}`, {
          body: { revertResize: null },
          logged: 'revertResize',
          reaches: ['ACTIVE', 'SHUTOFF'],
        }),
      ],
      downtime: true,
    }),
  },
}
