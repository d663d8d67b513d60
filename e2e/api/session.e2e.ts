import { cloudListSchema, scopeSchema, sessionSchema } from '@sextant/resources'

import { create } from '../support/changes.ts'
import { CLOUD, REGION, UNREACHABLE_CLOUD } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { passwordSignIn, problemOf, replyOf, SESSION, Sextant } from '../support/sextant.ts'

test('lists the clouds without a login, and without their addresses', async () => {
  const response = await new Sextant().send('GET', '/clouds')
  expect(await response.clone().text()).not.toContain('127.0.0.1')
  const { items } = await replyOf(response, cloudListSchema)
  expect(items.map(({ name }) => name)).toEqual([CLOUD, UNREACHABLE_CLOUD])
  expect(items[0]?.methods).toEqual(['password', 'applicationCredential', 'token'])
})

test('signs in with a password, renews the cookie, and signs out', async ({ project }) => {
  const client = new Sextant(project.id)
  expect(await problemOf(client.get('/resources/instance'))).toMatchObject({
    status: 401,
    code: 'notSignedIn',
  })

  const response = await client.send('POST', SESSION, passwordSignIn(project.member))
  expect(response.headers.get('Set-Cookie')).toMatch(/HttpOnly/i)
  expect(response.headers.get('Set-Cookie')).toMatch(/SameSite=(Lax|Strict)/i)
  const session = await replyOf(response, sessionSchema)
  expect(session).toMatchObject({
    user: { id: project.member.id, name: project.member.name },
    projects: [{ id: project.id, name: project.name }],
    regions: [REGION],
  })
  expect(Date.parse(session.expiresAt)).toBeGreaterThan(Date.now())
  expect(await replyOf(client.send('GET', SESSION), sessionSchema)).toEqual(session)
  expect(await replyOf(client.get(''), scopeSchema)).toMatchObject({
    project: { id: project.id },
    readOnly: null,
  })

  const withFirstCookie = client.in(project.id)
  await replyOf(client.send('POST', SESSION, passwordSignIn(project.member)), sessionSchema)
  expect(await problemOf(withFirstCookie.send('GET', SESSION))).toMatchObject({ code: 'notSignedIn' })

  const withSecondCookie = client.in(project.id)
  expect((await client.send('DELETE', SESSION)).status).toBe(204)
  expect(await problemOf(withSecondCookie.get('/resources/instance'))).toMatchObject({ code: 'notSignedIn' })
})

test('signs in with a token or an application credential', async ({ project, witness }) => {
  const { id, secret } = await witness.keystone.create<{ id: string; secret: string }>(
    `/users/${project.member.id}/application_credentials`,
    'application_credential',
    { name: 'script' },
  )
  for (const body of [
    { method: 'token', token: witness.token },
    { method: 'applicationCredential', id, secret },
  ]) {
    const client = new Sextant(project.id)
    const session = await replyOf(client.send('POST', SESSION, body), sessionSchema)
    expect(session).toMatchObject({ user: { id: project.member.id }, projects: [{ id: project.id }] })
    expect((await client.list('network')).items.map((row) => row.id)).toContain(project.networkId)
    const { changes } = await client.plan(
      create('cluster', { name: 'apps', clusterTemplateId: 'kubernetes' }),
    )
    expect(changes[0]?.warnings).toEqual(
      body.method === 'token' ? [] : [expect.stringContaining('the trust')],
    )
    await client.send('DELETE', SESSION)
  }
  // The pasted token is the user's own, and signing out must not revoke it.
  expect(await witness.servers()).toEqual([])
})

test('signs in a user who has no role on their default project', async ({ tenancy }) => {
  const [home, work] = [await tenancy.addBareProject(), await tenancy.addBareProject()]
  const user = await tenancy.addUser('homeless', { default_project_id: home.id })
  await tenancy.grant(user, work, 'member')

  const client = new Sextant(work.id)
  const session = await replyOf(client.send('POST', SESSION, passwordSignIn(user)), sessionSchema)
  expect(session).toMatchObject({ projects: [work], regions: [REGION] })
  expect((await client.list('instance')).total).toBe(0)
})

test('says why a sign-in failed', async ({ tenancy }) => {
  const user = await tenancy.addUser('forgetful')
  const client = new Sextant()

  const wrong = await problemOf(
    client.send('POST', SESSION, passwordSignIn({ ...user, password: 'not-this-one' })),
  )
  expect(wrong).toMatchObject({ status: 401, code: 'badCredentials' })
  expect(wrong.detail).toMatch(/password/i)
  expect(wrong.requestId).toMatch(/^req-/)
  expect(JSON.stringify(wrong)).not.toContain('not-this-one')

  const down = await problemOf(
    client.send('POST', `/clouds/${UNREACHABLE_CLOUD}/session`, passwordSignIn(user)),
  )
  expect(down).toMatchObject({ status: 502, code: 'cloudUnreachable' })
  expect(down.detail).toMatch(/refused/i)

  const blank = await problemOf(client.send('POST', SESSION, { method: 'password', username: user.name }))
  expect(blank).toMatchObject({ status: 422, errors: [{ path: 'password' }] })
  expect(await problemOf(client.send('POST', '/clouds/nowhere/session', passwordSignIn(user)))).toMatchObject(
    { status: 404 },
  )
  expect(client.cookie).toBe('')
})
