import { kinds, type Row } from '@sextant/resources'
import { expect, test } from 'vitest'

import { rankRows, respell } from './rank.ts'

const ID = '0a1b2c3d-0000-4000-8000-00000000db01'

function server(name: string, address: string, more: object = {}): Row {
  const addresses = [{ address, network: 'private', type: 'fixed', mac: 'fa:16:3e:00:00:00' }]
  return { id: `id-of-${name}`, name, status: 'ACTIVE', addresses, ...more }
}

const find = (rows: Row[], q: string) => rankRows(kinds.instance, rows, q, 5).map(({ hit }) => hit)

const names = (rows: Row[], q: string) => find(rows, q).map(({ row }) => row.name)

test('an exact name or address is not lost among thousands that start alike', () => {
  const crowd = Array.from({ length: 3000 }, (_, n) => server(`web-1${n}`, `10.0.0.1${n % 100}`))
  const rows = [...crowd, server('web-1', '10.9.9.9'), server('zulu', '10.0.0.1')]
  expect(find(rows, 'WEB-1')[0]).toMatchObject({ row: { name: 'web-1' }, exact: true, match: undefined })
  expect(find(rows, '10.0.0.1').slice(0, 2)).toMatchObject([
    { row: { name: 'zulu' }, exact: true, match: { label: 'IP', value: '10.0.0.1' } },
    { exact: false },
  ])
})

test('names come before tags, then prefixes, parts and other fields', () => {
  const rows = [
    server('noted', '10.0.0.1', { allMetadata: { role: 'db' } }),
    server('my-db', '10.0.0.2'),
    server('db-2', '10.0.0.3'),
    server('tagged', '10.0.0.4', { allTags: ['db'] }),
    server('db', '10.0.0.5'),
  ]
  expect(names(rows, 'db')).toEqual(['db', 'tagged', 'db-2', 'my-db', 'noted'])
  expect(find(rows.slice(3, 4), 'tag:db')).toMatchObject([{ match: { label: 'Tag', value: 'db' } }])
})

test('a few digits of an id match nothing, and its start does', () => {
  const rows = [server('web', '10.0.0.1', { id: ID })]
  expect(names(rows, 'db')).toEqual([])
  expect(find(rows, '0a1b2c3d')).toMatchObject([{ match: { label: 'ID', value: undefined } }])
})

test.each([
  ['FA-16-3E-0A-0B-0C', 'FA:16:3E:0A:0B:0C'],
  ['mac:fa16.3e0a.0b0c', 'mac:fa:16:3e:0a:0b:0c'],
  ['fa163e0a0b0c', 'fa:16:3e:0a:0b:0c'],
  [ID.replaceAll('-', ''), ID],
  [`an-instance~${ID}`, ID],
  ['ip:2001:0DB8:0:0:0:0:0:5', 'ip:2001:db8::5'],
  ['tag:web db-01', 'tag:web db-01'],
])('%s is looked for as %s', (typed, spelled) => {
  expect(respell(typed)).toBe(spelled)
})
