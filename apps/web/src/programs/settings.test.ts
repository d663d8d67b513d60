import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'

import { configOf, settingsOf } from './settings.ts'

const CONFIG = `config:
  shop:size: 3
  openstack:region: north

# The team's own.
  password: { type: string, Secret: yes }
  zones:
    type: List<String>
    default: [a, b]
`

test('settings are found while the rest of the program is broken', () => {
  const settings = settingsOf(`name: shop\ndescription: "Our\n${CONFIG}resources: [`)
  expect(settings).toEqual([
    { name: 'size', secret: false, json: false, fallback: '3' },
    { name: 'password', secret: true, json: false },
    { name: 'zones', secret: false, json: true, fallback: '["a","b"]' },
  ])
  const typed = new Map(Object.entries({ size: '', password: '007', zones: '["c"]', removed: 'x' }))
  expect(configOf(settings, typed)).toEqual({ password: '007', zones: '["c"]' })
})

test('each setting is found, however the program is laid out', () => {
  const config = fc.dictionary(fc.stringMatching(/^[a-z][\w-]{0,8}$/), fc.string({ unit: 'grapheme-ascii' }))
  const layout = fc.constantFrom<(program: object) => string>(
    (program) => stringify(program),
    (program) => `# Ours\n---\n${stringify(program, { indent: 4 })}`,
    (program) => stringify(program, { defaultKeyType: 'QUOTE_DOUBLE' }),
    (program) => stringify(program).replaceAll(/^/gm, '  '),
    (program) => JSON.stringify(program, null, 2),
  )
  const property = fc.property(config, layout, (given, write) => {
    const found = settingsOf(write({ name: 'shop', config: given, resources: { config: { type: 'x' } } }))
    expect(found.map(({ name, fallback }) => [name, fallback])).toEqual(Object.entries(given))
  })
  fc.assert(property, { seed: 1 })
})

test('any text gives a list', () => {
  const property = fc.property(fc.string({ unit: 'binary-ascii' }), (text) =>
    Array.isArray(settingsOf(`config:\n  ${text}`)),
  )
  fc.assert(property, { seed: 1 })
})
