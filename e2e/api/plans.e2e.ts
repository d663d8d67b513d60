import { planSchema } from '@sextant/resources'

import { create, instanceInputs, newPublicKey, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf, Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

const keypair = (name: string, key?: string) => create('keypair', { name, publicKey: newPublicKey() }, key)

test('changes nothing until applied, then runs in the order of its references', async ({
  sextant,
  witness,
}) => {
  const plan = await sextant.plan(
    create('instance', instanceInputs('web', { keyPair: { $ref: 'key', output: 'id' } }), 'server'),
    keypair('laptop', 'key'),
  )
  expect([...new Set(plan.steps.map((step) => step.key))]).toEqual(['key', 'server'])
  expect(plan.quota).toContainEqual(
    expect.objectContaining({ name: 'instances', before: 0, after: 1, exceeded: false }),
  )
  expect(await replyOf(sextant.get(`/plans/${plan.id}`), planSchema)).toEqual(plan)
  expect([await witness.servers(), await witness.keypairs()]).toEqual([[], []])

  const { results } = await sextant.apply(plan)
  const server = only(await witness.servers())
  expect(server).toMatchObject({ name: 'web', status: 'ACTIVE', key_name: 'laptop' })
  expect(results).toContainEqual({ key: 'server', kind: 'instance', id: server.id })
  expect(results).toContainEqual({ key: 'key', kind: 'keypair', id: 'laptop' })
  expect(await sextant.drift()).toEqual([])
})

test('refuses changes that contradict each other or refer to nothing', async ({ sextant }) => {
  const id = await sextant.create('keypair', { name: 'laptop', publicKey: newPublicKey() })
  const referring = (ref: object) => create('instance', instanceInputs('web', { keyPair: ref }), 'server')
  const cases = {
    'a key used twice': [keypair('a', 'same'), keypair('b', 'same')],
    'one resource changed twice': [
      remove('keypair', id),
      update('keypair', id, { publicKey: newPublicKey() }),
    ],
    'a reference to no change': [referring({ $ref: 'nothing' })],
    'a reference to itself': [referring({ $ref: 'server' })],
    'a reference to no output': [keypair('a', 'key'), referring({ $ref: 'key', output: 'colour' })],
    'a reference to what is deleted': [{ ...remove('keypair', id), key: 'key' }, referring({ $ref: 'key' })],
  }
  for (const [what, changes] of Object.entries(cases)) {
    expect.soft(await problemOf(sextant.tryPlan(...changes)), what).toMatchObject({ status: 422 })
  }
})

test('applying one plan twice is one operation', async ({ sextant, witness }) => {
  const plan = await sextant.plan(create('instance', instanceInputs('once')))
  const [first, second] = await Promise.all([sextant.start(plan), sextant.start(plan)])
  expect(second.id).toBe(first.id)
  await sextant.succeed(first)
  expect((await sextant.start(plan)).id).toBe(first.id)
  expect(await witness.servers()).toHaveLength(1)
})

test('a plan goes stale when a field that it touches changes, and only then', async ({
  sextant,
  witness,
}) => {
  const { id } = await witness.bootServer('first')
  const rename = await sextant.plan(update('instance', id, { name: 'mine' }))
  const label = await sextant.plan(update('instance', id, { metadata: { role: 'web' } }))
  await witness.nova.put(`/servers/${id}`, { server: { name: 'theirs' } })

  expect(await problemOf(sextant.tryApply(rename))).toMatchObject({ status: 409, code: 'planStale' })
  await sextant.apply(label)
  expect(await witness.server(id)).toMatchObject({ name: 'theirs', metadata: { role: 'web' } })

  const late = await sextant.plan(update('instance', id, { name: 'mine' }))
  await witness.deleteServer(id)
  expect(await problemOf(sextant.tryApply(late))).toMatchObject({ status: 409, code: 'planStale' })
})

test('a plan belongs to its author and its project', async ({ sextant, witness, project, tenancy }) => {
  const [user, second] = [await tenancy.addUser('colleague'), await tenancy.addBareProject()]
  await tenancy.grant(user, project, 'member')
  await tenancy.grant(project.member, second, 'member')
  const plan = await sextant.plan(create('instance', instanceInputs('web')))

  for (const client of [
    await Sextant.signIn(user, project.id),
    await Sextant.signIn(project.member, second.id),
  ]) {
    expect(await problemOf(client.get(`/plans/${plan.id}`))).toMatchObject({ status: 404 })
    expect(await problemOf(client.tryApply(plan))).toMatchObject({ status: 404 })
  }
  expect(await witness.servers()).toEqual([])
})

test('a failure keeps what was made, and says what is left to do', async ({ sextant, witness }) => {
  const inputs = instanceInputs('doomed', {
    keyPair: { $ref: 'key' },
    metadata: { lab_fail: 'true' },
    powerState: 'shutoff',
  })
  const plan = await sextant.plan(keypair('laptop', 'key'), create('instance', inputs))
  const operation = await sextant.wait(await sextant.start(plan))

  expect(operation.status).toBe('failed')
  expect(operation.error?.remaining).toContain(plan.steps.at(-1)?.label)
  expect(await witness.keypairs()).toMatchObject([{ name: 'laptop' }])
  expect(await sextant.read('keypair', 'laptop')).toMatchObject({ tracked: true })
})
