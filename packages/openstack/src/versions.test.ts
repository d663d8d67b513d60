import { expect, onTestFinished, test, vi } from 'vitest'

import { compareVersions } from './index.ts'
import { connectTo, failure, inTurn, withVersions } from './test/mock.ts'

test('versions compare as pairs of integers', () => {
  expect(['2.100', '2.9', '1.200', '2.99'].sort(compareVersions)).toEqual(['1.200', '2.9', '2.99', '2.100'])
  expect(() => compareVersions('latest', '2.1')).toThrow('not a microversion')
})

test.each([
  ['2.1', '2.100', undefined, '2.79'],
  ['2.1', '2.60', undefined, '2.60'],
  ['2.88', '2.100', undefined, '2.88'],
  ['2.1', '2.100', { min: '2.26' }, '2.79'],
  ['2.1', '2.100', { min: '2.92' }, '2.92'],
  ['2.1', '2.100', { max: '2.46' }, '2.46'],
  ['2.1', '2.95', { min: '2.80', max: '2.100' }, '2.95'],
  ['', '', undefined, undefined],
])('a cloud with %s to %s and a call for %j agree on %s', async (min, max, version, expected) => {
  const { connection, seen } = await connectTo(withVersions(min, max))
  expect((await connection.service('compute').request('GET', '/servers', { version })).version).toBe(expected)
  expect(seen.at(-1).headers['openstack-api-version']).toBe(expected && `compute ${expected}`)
  expect(seen.at(-1).headers['x-openstack-nova-api-version']).toBe(expected)
})

test('an unmet range names both sides, and discovery happens once', async () => {
  const { connection, seen } = await connectTo(withVersions('2.1', '2.60'))
  expect(
    await failure(connection.service('compute').request('POST', '/x', { version: { min: '2.64' } })),
  ).toMatchObject({
    code: 'unsupportedVersion',
    message: 'This needs Nova API 2.64 or later, but the cloud has 2.1 to 2.60.',
  })
  expect(await connection.service('compute').supports({ min: '2.61' })).toBe(false)
  expect(await connection.service('compute').supports({ min: '2.60' })).toBe(true)
  expect(seen).toHaveLength(1)
})

test.each([
  [{ headers: { 'openstack-api-minimum-version': 'x 1.1', 'openstack-api-maximum-version': 'x 1.11' } }],
  [
    { status: 404 },
    {
      status: 300,
      body: { versions: [{ id: 'v2' }, { id: 'v1', min_version: '1.1', max_version: '1.11' }] },
    },
  ],
])("Magnum's range is found in headers or at the root (%#)", async (...answers) => {
  const { connection, seen } = await connectTo(inTurn(...answers, {}))
  await connection.service('containerInfra').request('GET', '/clusters')
  expect(seen.at(-1).headers['openstack-api-version']).toBe('container-infra 1.10')
})

test('an outage during discovery is told as one, and not remembered', async () => {
  const document = { body: { version: { min_version: '2.1', version: '2.90' } } }
  const nova = (await connectTo(inTurn({ status: 500 }, document))).connection.service('compute')
  expect(await failure(nova.request('POST', '/servers'))).toMatchObject({
    code: 'serverError',
    maybeDone: false,
  })
  expect(await nova.supports({ min: '2.64' })).toBe(true)
})

test('a hidden version document means the base version, for a while', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const document = { body: { version: { min_version: '2.1', version: '2.90' } } }
  const nova = (await connectTo(inTurn({ status: 403 }, { status: 404 }, document))).connection.service(
    'compute',
  )
  expect(await nova.versions()).toBeUndefined()
  expect(await nova.supports({ min: '2.2' })).toBe(false)
  vi.setSystemTime(Date.now() + 60_000)
  expect(await nova.versions()).toEqual({ min: '2.1', max: '2.90' })
})

test('a 406 makes the next call discover again', async () => {
  const offer = (version) => ({ body: { version: { min_version: '2.1', version } } })
  const nova = (
    await connectTo(inTurn(offer('2.90'), { status: 406 }, offer('2.60'), {}))
  ).connection.service('compute')
  expect((await failure(nova.request('GET', '/servers'))).code).toBe('unsupportedVersion')
  expect((await nova.request('GET', '/servers')).version).toBe('2.60')
})
