import fc from 'fast-check'
import { expect, test } from 'vitest'

import { amendAddresses, patternFor, rechecks } from './recheck.ts'

test('a pattern matches each of its names, with nothing that MySQL or Nova would mangle', () => {
  const name = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.stringMatching(/^[a-c -]{1,70}$/))
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), (names) => {
      const pattern = patternFor(names)
      expect(pattern).toMatch(/^\^[\w ()[\].?-]*\$?$/)
      for (const each of names) expect(each).toMatch(new RegExp(pattern))
    }),
    { seed: 8 },
  )
})

test('neighbours take one call, and names that match everything are split up', () => {
  const all = Array.from({ length: 1000 }, (_, index) => ({ id: `${index}`, name: `web-${1000 + index}` }))
  expect(patternFor(['web-9', 'web-10', 'db-1'])).toBe('^[wd][eb][b-][1-]([91](0)?)?$')
  expect(rechecks(all.slice(95, 115), all)).toHaveLength(3)
  expect(rechecks(all.slice(100, 125), all)).toHaveLength(1)
  const namesakes = all.map(({ id }) => ({ id, name: 'web' }))
  expect(rechecks(namesakes.slice(0, 5), namesakes)).toHaveLength(5)
})

test('associations decide which floating IPs an instance has', () => {
  const fixed = { address: '10.0.0.5', network: 'private', type: 'fixed', mac: 'fa' }
  const floating = (address) => ({ ...fixed, address, type: 'floating' })
  const amend = amendAddresses([{ name: '172.24.4.2', instanceId: 'a', fixedIp: '10.0.0.5' }])
  const addressesOf = (id) => amend({ id, addresses: [fixed, floating('172.24.4.1')] }).addresses
  expect(addressesOf('a')).toEqual([fixed, floating('172.24.4.2')])
  expect(addressesOf('b')).toEqual([fixed])
})
