import { QueryObserver } from '@tanstack/react-query'
import { afterEach, expect, test, vi } from 'vitest'

import { isGone, queryClient, refreshKind, resourceQuery, storeOperation } from './queries.ts'

const scope = { cloud: 'c', projectId: 'p', region: 'r' }

function report(id, effect, status) {
  storeOperation(scope, {
    id,
    status,
    changes: [{ key: '0', kind: 'keypair', id: effect === 'create' ? null : 'laptop', effect }],
    steps: [{ key: '0', status }],
    results: [{ key: '0', kind: 'keypair', id: 'laptop' }],
  })
}

/** A detail page that has read its key pair once. */
async function openPage() {
  const fetch = vi.fn(async () => Response.json({ id: 'laptop' }))
  vi.stubGlobal('fetch', fetch)
  const page = new QueryObserver(queryClient, resourceQuery(scope, 'keypair', 'laptop'))
  page.subscribe(() => undefined)
  await page.refetch()
  return { fetch, page }
}

afterEach(() => {
  queryClient.clear()
  vi.unstubAllGlobals()
})

test('a resource is not read during or after its delete, until one of its id is made again', async () => {
  const { fetch, page } = await openPage()
  for (const status of ['running', 'succeeded']) {
    report('1', 'delete', status)
    refreshKind(scope, 'keypair')
  }
  expect(isGone(page.getCurrentResult())).toBe(true)
  expect(fetch).toHaveBeenCalledTimes(1)

  report('2', 'create', 'succeeded')
  expect(isGone(page.getCurrentResult())).toBe(false)
  expect(fetch).toHaveBeenCalledTimes(2)
})

test.each([
  ['delete', 'failed'],
  ['replace', 'succeeded'],
])('a resource that outlives a %s that %s is read again', async (effect, status) => {
  const { fetch } = await openPage()
  report('1', effect, 'running')
  refreshKind(scope, 'keypair')
  expect(fetch).toHaveBeenCalledTimes(1)
  report('1', effect, status)
  expect(fetch).toHaveBeenCalledTimes(2)
})
