import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

import { SECRET } from '@sextant/resources'

import { adopt, create, forget, instanceInputs, NO_CHANGE, remove, update } from '../support/changes.ts'
import { runFolder } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, SESSION, Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('adopts and forgets without touching the cloud', async ({ sextant, witness }) => {
  const userData = '#cloud-config\n'
  const { id } = await witness.bootServer('legacy', {
    metadata: { role: 'db' },
    tags: ['old'],
    user_data: btoa(userData),
  })
  const before = await witness.server(id)
  expect(await sextant.read('instance', id)).toMatchObject({ tracked: false, importId: id })
  // Nova does not tell a member the user data, and unknown is not the same as unchanged.
  expect((await sextant.plan(update('instance', id, { userData }))).changes).toMatchObject([
    { fields: [{ unknown: true }] },
  ])

  await sextant.change(adopt('instance', id, { userData }))
  const adopted = await sextant.read('instance', id)
  expect(adopted).toMatchObject({
    tracked: true,
    inputs: { name: 'legacy', metadata: { role: 'db' }, tags: ['old'], userData },
  })
  expect(await sextant.plan(update('instance', id, adopted.inputs))).toMatchObject(NO_CHANGE)
  expect(await sextant.plan(update('instance', id, instanceInputs('legacy', { userData })))).toMatchObject(
    NO_CHANGE,
  )
  expect(await sextant.drift()).toEqual([])

  await sextant.change(forget('instance', id))
  expect(await sextant.read('instance', id)).toMatchObject({ tracked: false })
  expect(await witness.server(id)).toEqual(before)
})

test('reports drift in the tracked fields alone, and a resource that has gone', async ({
  sextant,
  witness,
}) => {
  const { id } = await witness.bootServer('legacy')
  await sextant.change(update('instance', id, { metadata: { role: 'web' } }))
  await witness.nova.put(`/servers/${id}`, { server: { name: 'untracked-field' } })
  expect(await sextant.drift()).toEqual([])

  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { role: 'db' } })
  expect(await sextant.drift()).toMatchObject([
    {
      kind: 'instance',
      id,
      state: 'changed',
      fields: [{ path: 'metadata', from: { role: 'web' }, to: { role: 'db' } }],
    },
  ])
  await sextant.change(update('instance', id, { metadata: { role: 'web' } }))
  expect((await witness.server(id)).metadata).toEqual({ role: 'web' })
  expect(await sextant.drift()).toEqual([])

  await witness.deleteServer(id)
  expect(await sextant.drift()).toMatchObject([{ id, state: 'missing' }])
  await sextant.change(forget('instance', id))
  expect(await sextant.drift()).toEqual([])
})

test('protection refuses every loss, even from an earlier plan', async ({ sextant, witness }) => {
  const id = await sextant.create('instance', instanceInputs('precious'))
  const earlier = await sextant.plan(remove('instance', id))
  const protect = async (value: boolean) =>
    expect(
      await (await sextant.put(`/resources/instance/${id}/protection`, { protected: value })).json(),
    ).toEqual({ protected: value })

  await protect(true)
  expect(await sextant.read('instance', id)).toMatchObject({ protected: true })
  expect(await problemOf(sextant.tryApply(earlier))).toMatchObject({ status: 409 })
  const losses = [
    remove('instance', id),
    update('instance', id, { imageName: 'fedora-coreos' }),
    update('instance', id, { configDrive: true }),
    forget('instance', id),
  ]
  for (const change of losses) {
    expect(await problemOf(sextant.tryPlan(change)), JSON.stringify(change)).toMatchObject({
      status: 409,
      code: 'protected',
    })
  }
  await sextant.change(update('instance', id, { name: 'renamed' }))
  expect(await witness.server(id)).toMatchObject({ name: 'renamed', status: 'ACTIVE' })
  expect(await sextant.read('instance', id)).toMatchObject({ protected: true })

  await protect(false)
  await sextant.change(remove('instance', id))
  expect(await witness.servers()).toEqual([])
  const history = (await sextant.history('instance', id)).map(({ title }) => title.split(' ')[0])
  expect(history).toEqual(['Delete', 'Unprotect', expect.any(String), 'Protect', expect.any(String)])
})

test('secrets are never read back, logged or stored in the clear', async ({
  sextant,
  project,
  tenancy,
  witness,
}) => {
  const [adminPass, userData] = [`pass-${crypto.randomUUID()}`, `#!/bin/sh -${crypto.randomUUID()}`]
  const plan = await sextant.plan(create('instance', instanceInputs('web', { adminPass, userData })))
  const operation = await sextant.apply(plan)
  const { id } = only(operation.results)

  const mine = await sextant.read('instance', id)
  expect(mine.inputs).toMatchObject({ adminPass: SECRET, userData })
  expect(JSON.stringify([plan, operation, mine, await sextant.list('instance')])).not.toContain(adminPass)

  const user = await tenancy.addUser('colleague')
  await tenancy.grant(user, project, 'member')
  const colleague = await Sextant.signIn(user, project.id)
  const theirs = await colleague.read('instance', id)
  expect(theirs.inputs).toMatchObject({ adminPass: SECRET, userData: SECRET })
  expect(await colleague.plan(update('instance', id, theirs.inputs))).toMatchObject(NO_CHANGE)
  // Sending a marker back keeps the value, and must not make the sender its author.
  await colleague.change(update('instance', id, { name: 'renamed', userData: SECRET }))
  const seen = JSON.stringify([
    await colleague.read('instance', id),
    await colleague.history('instance', id),
    await colleague.plan(update('instance', id, { userData: 'other' })),
    await colleague.plan(update('instance', id, { configDrive: true })),
    await colleague.plan(remove('instance', id)),
  ])
  for (const secret of [adminPass, userData]) expect(seen).not.toContain(secret)

  const pasted = new Sextant(project.id)
  expect((await pasted.send('POST', SESSION, { method: 'token', token: witness.token })).status).toBe(200)
  const data = join(runFolder(), 'data')
  for (const file of [
    join(runFolder(), 'server.log'),
    ...readdirSync(data).map((name) => join(data, name)),
  ]) {
    const content = readFileSync(file)
    const secrets = {
      adminPass,
      userData,
      password: project.member.password,
      token: witness.token,
      cookie: sextant.cookie.replace(/^.*?=/, ''),
    }
    for (const [what, secret] of Object.entries(secrets))
      expect(content.includes(secret), `${what} in ${file}`).toBe(false)
  }
})
