import { randomBytes } from 'node:crypto'
import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'

import Libsql from 'libsql'
import { Client } from 'pg'
import { pino } from 'pino'
import { describe, expect, onTestFinished, test } from 'vitest'

import { scratchFolder } from '../test/folders.ts'
import { openStore } from './open.ts'

const log = pino({ level: 'silent' })
const POSTGRES = process.env.SEXTANT_TEST_DATABASE

const scope = { cloud: 'c', projectId: 'p', region: 'r' }
const key = (id) => ({ cloud: 'c', region: 'r', owner: 'project:p', kind: 'instance', id })
const tracked = (name) => ({ name, inputs: {}, resolved: {}, authors: {}, madeHere: true, memo: {} })
const progress = (status) => ({
  status,
  finishedAt: null,
  results: [],
  pause: null,
  error: null,
  steps: {},
  done: [],
})
const operation = (id, more = {}) => ({
  id,
  scope,
  author: { id: 'u', name: 'U' },
  createdAt: '2026-01-01T00:00:00.000Z',
  work: { title: id, changes: [{ kind: 'instance' }], steps: [] },
  progress: progress('queued'),
  ...more,
})
const later = () => Date.now() + 60_000

async function open(options) {
  const store = await openStore({ log, ...options })
  onTestFinished(() => store.close())
  return store
}

const places = {
  SQLite: async () => ({ folder: await scratchFolder() }),
  ...(POSTGRES && {
    async PostgreSQL() {
      const schema = `test_${randomBytes(6).toString('hex')}`
      onTestFinished(async () => {
        const client = new Client(POSTGRES)
        await client.connect()
        await client.query(`drop schema ${schema} cascade`).finally(() => client.end())
      })
      return { folder: '', database: POSTGRES, schema, secretKey: 'k'.repeat(32) }
    },
  }),
}

describe.each(Object.entries(places))('on %s', (_name, place) => {
  test('what was stored is there after reopening, and only with the same key', async () => {
    const options = await place()
    await (await open(options)).records.setProtected(key('a\u0000é'), true, tracked('web'))
    expect(await (await open(options)).records.list('c', 'r', ['project:p'])).toEqual([
      { key: key('a\u0000é'), tracked: tracked('web'), protected: true },
    ])
    await expect(open({ ...options, secretKey: 'x'.repeat(32) })).rejects.toThrow(
      /encrypted with another key/,
    )
  })

  test('a command learns the last server’s cloud names, and what is tracked under each', async () => {
    const { clouds, records } = await open(await place())
    for (const name of ['old', 'c']) await clouds.setServed([{ name, authUrl: 'u', credentials: 'hush' }])
    expect(await clouds.served()).toEqual([{ name: 'c', authUrl: 'u' }])
    for (const id of ['a', 'b']) await records.put(key(id), tracked(id))
    expect(await clouds.holdings(['project:p'])).toEqual([
      { cloud: 'c', region: 'r', owner: 'project:p', count: 2 },
    ])
    expect(await clouds.holdings(['project:q'])).toEqual([])
  })

  test('a resource has one operation at a time, and a refused one leaves nothing behind', async () => {
    const { operations } = await open(await place())
    const insert = (id, ...ids) => operations.insert(operation(id), { token: 't', resources: ids.map(key) })
    expect((await Promise.all([insert('1', 'a'), insert('2', 'a')])).filter(Boolean)).toHaveLength(1)
    expect(await insert('3', 'b', 'a')).toBe(false)
    expect([await operations.get('3'), await operations.lockHolder([key('b')])]).toEqual([
      undefined,
      undefined,
    ])

    const [{ operation: winner }] = await operations.claim('me', ['c'], later(), [])
    await operations.save(winner.id, 'me', progress('succeeded'))
    expect(await operations.insert(operation('4'), { resources: [key('a')], touches: 0 })).toBe(false)
    expect(await operations.insert(operation('4'), { resources: [key('a')], touches: 1 })).toBe(true)
  })

  test('a plan has one operation', async () => {
    const { operations } = await open(await place())
    expect(await operations.insert(operation('1', { planId: 'x' }), { resources: [] })).toBe(true)
    expect(await operations.insert(operation('2', { planId: 'x' }), { resources: [] })).toBe(false)
    expect((await operations.ofPlan('x'))?.id).toBe('1')
  })

  test('a lapsed lease passes to another process, and the first can write no more', async () => {
    const { operations, records } = await open(await place())
    await operations.insert(operation('1'), { token: 'secret', resources: [] })
    expect(await operations.claim('first', ['elsewhere'], later(), [])).toEqual([])
    expect(await operations.claim('first', ['c'], later(), [], 'another')).toEqual([])
    expect(await operations.claim('first', ['c'], later(), [])).toMatchObject([{ token: 'secret' }])
    expect(await operations.claim('second', ['c'], later(), [])).toEqual([])
    await operations.renew('1', 'first', 0)
    expect(await operations.claim('second', ['c'], later(), [])).toHaveLength(1)

    expect(await operations.renew('1', 'first', later())).toBeUndefined()
    expect(
      await operations.save('1', 'first', progress('failed'), {
        track: { key: key('a'), tracked: tracked('a') },
      }),
    ).toBe(false)
    expect([(await operations.get('1'))?.progress.status, await records.get(key('a'))]).toEqual([
      'queued',
      undefined,
    ])
  })

  test('a paused operation waits until it is resumed or cancelled', async () => {
    const { operations } = await open(await place())
    const pause = async () => operations.save('1', 'me', progress('paused'))
    await operations.insert(operation('1'), { token: 'old', resources: [key('a')] })
    await operations.claim('me', ['c'], later(), [])
    await pause()
    expect(await operations.claim('me', ['c'], later(), [])).toEqual([])
    expect((await operations.lockHolder([key('a')]))?.id).toBe('1')

    expect(await operations.resume('1', 'new', 'look')).toBe(true)
    expect(await operations.claim('me', ['c'], later(), [])).toMatchObject([{ token: 'new', choice: 'look' }])
    await operations.cancel('1')
    await pause()
    expect(await operations.claim('me', ['c'], later(), [])).toMatchObject([{ cancelled: true }])
  })

  test('history is by resource or by kind, newest first, and pages', async () => {
    const { operations } = await open(await place())
    const done = { progress: progress('succeeded') }
    const shared = { ...key('a'), owner: 'cloud' }
    for (const [id, on] of [
      ['1', 'a'],
      ['2', 'b'],
      ['3', 'a'],
    ])
      await operations.insert(operation(id, done), { resources: [key(on), { ...shared, id: on }] })
    await operations.insert(operation('4', { ...done, scope: { ...scope, projectId: 'other' } }), {
      resources: [key('a'), shared],
    })
    const ids = async (filter) =>
      (await operations.list({ scope, userId: 'someone', limit: 9, ...filter })).map(({ id }) => id)
    expect(await ids({ kind: 'instance', before: '3' })).toEqual(['2', '1'])
    expect(await ids({ kind: 'keypair' })).toEqual([])
    expect(await ids({ resource: key('a') })).toEqual(['4', '3', '1'])
    expect(await ids({ resource: shared })).toEqual(['3', '1'])
    expect(await ids({ resource: shared, userId: 'u' })).toEqual(['4', '3', '1'])
  })

  test('signing in again moves the other clouds’ logins to the new session', async () => {
    const { logins } = await open(await place())
    const login = (id, cloud, expiresAt = new Date(later()).toISOString()) => ({ id, cloud, expiresAt })
    await logins.add('s1', login('1', 'east'))
    await logins.add('s2', login('2', 'west'), 's1')
    await logins.add('s3', login('3', 'west'), 's2')
    await logins.add('s4', login('4', 'west', '2020-01-01T00:00:00Z'))
    const found = await Promise.all([
      logins.get('s3', 'east'),
      logins.get('s3', 'west'),
      logins.get('s2', 'east'),
      logins.get('s4', 'west'),
    ])
    expect(found.map((each) => each?.id)).toEqual(['1', '3', undefined, undefined])
  })
})

test('the files are private, and hold no token or input in the clear', async () => {
  const folder = await scratchFolder()
  const store = await open({ folder })
  await store.records.setProtected(key('a'), true, { ...tracked('a'), inputs: { adminPass: 'hush-hush' } })
  await store.operations.insert(operation('1'), { token: 'hush-hush', resources: [] })
  const files = (await readdir(folder)).map((name) => join(folder, name))
  expect(files).toEqual(expect.arrayContaining([join(folder, 'secret.key'), join(folder, 'sextant.db')]))
  for (const file of files) {
    expect((await stat(file)).mode & 0o777).toBe(0o600)
    expect((await readFile(file)).includes('hush-hush')).toBe(false)
  }
})

test('a database from a newer release is refused', async () => {
  const folder = await scratchFolder()
  await open({ folder })
  new Libsql(join(folder, 'sextant.db')).exec(
    "insert into kysely_migration values ('999-future', '2999-01-01')",
  )
  await expect(open({ folder })).rejects.toThrow(/newer release/)
})
