import { actionLogSchema, consoleLogSchema, consoleSchema } from '@sextant/resources'

import { instanceInputs, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('each action reaches its state, moves the tracked inputs along, and is in Nova’s log', async ({
  sextant,
  witness,
  project,
}) => {
  const id = await sextant.create('instance', instanceInputs('web', { powerState: 'active' }))
  const path = `/resources/instance/${id}`
  expect(await problemOf(sextant.post(`${path}/actions/start`))).toMatchObject({ status: 409 })
  expect(await problemOf(sextant.post(`${path}/actions/dance`))).toMatchObject({ status: 404 })

  const journey = [
    ['stop', 'SHUTOFF'],
    ['start', 'ACTIVE'],
    ['reboot', 'ACTIVE'],
    ['pause', 'PAUSED'],
    ['unpause', 'ACTIVE'],
    ['suspend', 'SUSPENDED'],
    ['resume', 'ACTIVE'],
    ['rescue', 'RESCUE'],
    ['unrescue', 'ACTIVE'],
    ['shelve', 'SHELVED_OFFLOADED'],
    ['unshelve', 'ACTIVE'],
    ['stop', 'SHUTOFF'],
    ['hardReboot', 'ACTIVE'],
  ] as const
  const operations = []
  for (const [action, status] of journey) {
    operations.unshift(await sextant.act('instance', id, action))
    expect(await witness.server(id), action).toMatchObject({ status, 'OS-EXT-STS:task_state': null })
    expect(await sextant.drift(), action).toEqual([])
  }
  expect((await sextant.history('instance', id)).map((each) => each.id)).toEqual([
    ...operations.map((each) => each.id),
    expect.any(String),
  ])

  const { items } = await replyOf(sextant.get(`${path}/action-log`), actionLogSchema)
  expect(items.map(({ action }) => action).toSorted()).toEqual(
    ['create', ...journey.map(([action]) => action.replace('hardR', 'r'))].toSorted(),
  )
  expect(items.at(-1)).toMatchObject({ action: 'create', userId: project.member.id, failed: false })
  expect(items.map(({ requestId }) => requestId)).toEqual(
    expect.arrayContaining(operations.map(({ steps }) => only(steps).requestId)),
  )
})

test('locks, takes a snapshot, and shows the console', async ({ sextant, witness, project }) => {
  const { id } = await witness.bootServer('web')
  const path = `/resources/instance/${id}`

  await sextant.act('instance', id, 'lock')
  expect((await witness.server(id)).locked).toBe(true)
  for (const refused of [
    sextant.post(`${path}/actions/stop`),
    sextant.tryPlan(remove('instance', id)),
    sextant.tryPlan(update('instance', id, { flavorName: 'm1.small' })),
  ])
    expect
      .soft(await problemOf(refused))
      .toMatchObject({ status: 409, detail: expect.stringMatching(/lock/i) })
  await sextant.act('instance', id, 'unlock')
  expect((await witness.server(id)).locked).toBe(false)

  expect(await problemOf(sextant.post(`${path}/actions/snapshot`))).toMatchObject({
    errors: [{ path: 'name' }],
  })
  await sextant.act('instance', id, 'snapshot', { name: ' before upgrade ' })
  expect(await witness.glance.list(`/images?owner=${project.id}`, 'images')).toMatchObject([
    { name: 'before upgrade', status: 'active' },
  ])

  const { output } = await witness.nova.post<{ output: string }>(`/servers/${id}/action`, {
    'os-getConsoleOutput': {},
  })
  expect(await replyOf(sextant.get(`${path}/console-log`), consoleLogSchema)).toEqual({ output })
  const end = (await replyOf(sextant.get(`${path}/console-log?lines=2`), consoleLogSchema)).output
  expect([output.endsWith(end), end !== '', end.length < output.length]).toEqual([true, true, true])

  const opened = await sextant.post(`${path}/console`)
  expect(opened.headers.get('Cache-Control')).toContain('no-store')
  expect((await replyOf(opened, consoleSchema)).url).toMatch(/^https?:.*token/)
})
