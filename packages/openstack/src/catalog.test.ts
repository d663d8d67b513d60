import { expect, test } from 'vitest'

import { findEndpoint, regionsOf } from './catalog.ts'
import { cloudAt } from './index.ts'

const config = cloudAt('c', 'https://id.example/identity/')
const entry = (type, url, region = 'One', kind = 'public') => ({
  type,
  endpoints: [{ interface: kind, region, url }],
})
const base = (service, catalog, settings = {}) =>
  findEndpoint({ ...config, ...settings }, catalog, { service, region: 'One', projectId: 'p1' })?.base

test.each([
  ['compute', 'compute', '/compute/v2.1/', '/compute/v2.1'],
  ['compute', 'compute', '/v2/p1', '/v2/p1'],
  ['network', 'network', '/networking/', '/networking/v2.0'],
  ['network', 'network', '/v2.0', '/v2.0'],
  ['image', 'image', '/v1/image', '/v1/image/v2'],
  ['volume', 'block-storage', '/v3', '/v3'],
  ['volume', 'volumev3', '/v3/p1', '/v3/p1'],
  ['volume', 'volume', '/v1/p1', '/v3/p1'],
  ['orchestration', 'orchestration', '/v1/%(tenant_id)s', '/v1/p1'],
  ['orchestration', 'orchestration', '/heat-api', '/heat-api/v1/p1'],
  ['containerInfra', 'container-infrastructure-management', '', '/v1'],
  ['placement', 'placement', '/placement/', '/placement'],
])('%s as %s at %j', (service, type, given, expected) => {
  expect(base(service, [entry(type, `https://api.example${given}`)])).toBe(`https://api.example${expected}`)
})

test('matches type, interface and region', () => {
  const catalog = [
    entry('cloudformation', 'https://cfn.example'),
    entry('image', 'https://two.example', 'Two'),
    entry('image', 'https://inner.example', 'One', 'internal'),
    entry('image', 'https://one.example'),
  ]
  expect(base('orchestration', catalog)).toBeUndefined()
  expect(base('image', catalog)).toBe('https://one.example/v2')
  expect(base('image', catalog, { serviceInterfaces: { image: 'internal' } })).toBe(
    'https://inner.example/v2',
  )
})

test('Keystone stays where we signed in', () => {
  expect(base('identity', [entry('identity', 'http://inner:5000')])).toBe('https://id.example/identity/v3')
})

test("an override follows the region and the project, and a region's own settings win", () => {
  const endpointOverrides = { volume: `https://{region_name}.example/v3/${'a'.repeat(32)}` }
  expect(base('volume', [], { endpointOverrides })).toBe('https://one.example/v3/p1')
  const regionEndpoints = [{ region: 'One', endpoints: config }]
  expect(base('volume', [], { endpointOverrides, regionEndpoints })).toBeUndefined()
})

test('regions are narrowed and ordered by the configuration', () => {
  const catalog = [
    entry('identity', '', 'Global'),
    ...['C', 'A', 'B'].map((region) => entry('compute', '', region)),
  ]
  expect(regionsOf(config, catalog)).toEqual(['A', 'B', 'C'])
  expect(regionsOf({ ...config, regions: ['c', 'Gone', 'A'] }, catalog)).toEqual(['C', 'A'])
})

test('a catalog without regions still has one to work in', () => {
  const catalog = [{ type: 'image', endpoints: [{ interface: 'public', url: 'https://api.example' }] }]
  expect(regionsOf(config, catalog)).toEqual(['default'])
  expect(base('image', catalog)).toBe('https://api.example/v2')
})
