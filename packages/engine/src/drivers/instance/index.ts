import { bootIndexOf, kinds } from '@sextant/resources'

import type { Driver } from '../../driver.ts'
import { countInstances } from '../../quota.ts'
import { actions } from './actions.ts'
import { completeInstance, narrowInstance } from './complete.ts'
import { planCreate } from './create.ts'
import { outline } from './outline.ts'
import { type Facts, type Instance, listInstances } from './read.ts'
import { amendAddresses, rechecks } from './recheck.ts'
import { planRemove } from './remove.ts'
import { planSuccession } from './succeed.ts'
import { readsFor } from './survey.ts'
import { planUpdate } from './update.ts'

export const instanceDriver: Driver<Instance, Facts> = {
  kind: kinds.instance,
  list: listInstances,
  changes: listInstances,
  rechecks,
  outline,
  amendedBy: { kind: kinds.floatingIpAssociate.name, amend: amendAddresses },
  count: countInstances,
  find: (ctx, id) => readsFor(ctx, id).instance(id),
  complete: completeInstance,
  narrow: narrowInstance,
  // A boot order that is spelled out must equal the one that was left to its default.
  normalize: ({ blockDevices: all }) =>
    all
      ? {
          blockDevices: all.map((device) => ({
            ...device,
            bootIndex: device.sourceType === 'blank' ? device.bootIndex : bootIndexOf(device, all, true),
          })),
        }
      : {},
  manage: {
    create: planCreate,
    update: planUpdate,
    remove: planRemove,
    succeed: planSuccession,
    replacesOnRequest: true,
  },
  actions,
}
