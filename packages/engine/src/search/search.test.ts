import type { ResourceList } from '@sextant/resources'
import { expect, test } from 'vitest'

import type { Context } from '../context.ts'
import type { Viewer } from '../inventory/inventory.ts'
import { ProblemError } from '../problem.ts'
import { Search } from './search.ts'

test('a service that hangs or fails holds up no other, and is named', async () => {
  const ctx = {
    connection: { has: (service: string) => service !== 'containerInfra', token: { roles: ['member'] } },
  } as Context
  const viewer = { loginId: 'login', scope: {} } as Viewer
  let volumeCalls = 0
  const search = new Search({
    async list(_viewer, kind) {
      if (kind === 'volume' && volumeCalls++ === 0) throw new ProblemError('cloudError', 'Cinder is down.')
      if (['volume', 'stack', 'cluster', 'host'].includes(kind)) await new Promise(() => {})
      const items = kind === 'instance' ? [{ id: '1', name: 'web', status: null }] : []
      return { items, total: items.length, complete: true } as ResourceList
    },
  })
  const expected = { hits: [{ kind: 'instance' }], pending: ['stack'], failed: [{ kind: 'volume' }] }
  expect(await search.find(viewer, ctx, 'web')).toMatchObject(expected)
  // It stays failed while it is tried again.
  expect(await search.find(viewer, ctx, 'web')).toMatchObject(expected)
})
