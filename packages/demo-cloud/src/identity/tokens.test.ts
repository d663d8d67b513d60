import { expect, test } from 'vitest'

import { byPassword, client, createCluster, idOf, stopClock, testCloud } from '../test/cloud.ts'

const byToken = ({ token }) => ({ methods: ['token'], token: { id: token } })
const project = (name) => ({ project: { id: idOf.project(name) } })

test("an unscoped token lists the user's projects, and rescoping keeps its expiry", async () => {
  const wait = stopClock()
  const cloud = await testCloud({ tokenLifetimeSeconds: 60, without: ['container-infra'] })
  expect((await cloud.authenticate(byPassword('demo', 'wrong'))).status).toBe(401)
  const unscoped = await cloud.authenticate(byPassword('demo'), 'unscoped')
  expect(unscoped.body.token).not.toHaveProperty('catalog')
  expect((await unscoped.nova('GET /servers')).status).toBe(403)
  expect((await unscoped.keystone('GET /auth/projects')).body.projects.map(({ name }) => name)).toEqual([
    'demo',
    'staging',
  ])
  expect((await cloud.authenticate(byToken(unscoped), project('other'))).status).toBe(401)

  wait(59)
  const scoped = await cloud.authenticate(byToken(unscoped), project('staging'))
  expect(scoped.body.token.roles.map(({ name }) => name)).toEqual(['member', 'reader'])
  expect(scoped.body.token.catalog.map(({ name }) => name)).toEqual([
    'keystone',
    'nova',
    'glance',
    'neutron',
    'cinder',
    'heat',
    'placement',
  ])
  expect((await scoped.nova('GET /servers')).status).toBe(200)
  wait(1)
  expect((await scoped.nova('GET /servers')).status).toBe(401)
})

test('a revoked token stops working', async () => {
  const cloud = await testCloud()
  const { token, nova } = await cloud.signIn()
  expect(
    (await client(cloud.authUrl, token, { 'X-Subject-Token': token }).keystone('DELETE /auth/tokens')).status,
  ).toBe(204)
  expect((await nova('GET /servers')).status).toBe(401)
})

test('the default project is used only while the user has a role on it', async () => {
  const cloud = await testCloud()
  const { keystone } = await cloud.signIn('admin', 'admin')
  const { project } = (await keystone('POST /projects', { project: { name: 'new' } })).body
  const { user } = (
    await keystone('POST /users', { user: { name: 'ann', password: 'demo', default_project_id: project.id } })
  ).body
  const [role] = (await keystone('GET /roles?name=member')).body.roles
  const grant = `/projects/${project.id}/users/${user.id}/roles/${role.id}`
  expect((await cloud.authenticate(byPassword('ann'))).body.token).not.toHaveProperty('project')

  await keystone(`PUT ${grant}`)
  const ann = await cloud.authenticate(byPassword('ann'))
  expect(ann.body.token.project.name).toBe('new')
  expect((await ann.neutron('GET /security-groups')).body.security_groups).toMatchObject([
    { name: 'default' },
  ])
  await keystone(`DELETE ${grant}`)
  expect((await ann.nova('GET /servers')).status).toBe(401)
})

test('an application credential is tied to its project, makes no cluster, and takes its tokens with it', async () => {
  const cloud = await testCloud()
  const { keystone } = await cloud.signIn()
  const path = `/users/${idOf.user('demo')}/application_credentials`
  const { id, secret } = (await keystone(`POST ${path}`, { application_credential: { name: 'ci' } })).body
    .application_credential
  const identity = { methods: ['application_credential'], application_credential: { id, secret } }
  expect((await cloud.authenticate(identity, project('demo'))).status).toBe(401)

  const script = await cloud.authenticate(identity)
  expect(script.body.token.project.name).toBe('demo')
  expect((await cloud.authenticate(byToken(script), project('staging'))).status).toBe(403)
  expect((await (await createCluster(script)).read()).status_reason).toContain('trust')
  await keystone(`DELETE ${path}/${id}`)
  expect((await script.nova('GET /servers')).status).toBe(401)
})
