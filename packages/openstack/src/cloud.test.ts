import { expect, test } from 'vitest'

import { connectTo, failure, inTurn } from './test/mock.ts'

const ada = { method: 'password', username: 'ada', password: 'secret' }
const project = { id: 'p1', name: 'demo' }
const refused = {
  status: 401,
  body: { error: { message: 'The request you have made requires authentication.' } },
}
const issued = (fields = {}) => ({
  headers: { 'x-subject-token': 'issued' },
  body: {
    token: {
      expires_at: '2030-01-01T12:00:00.000000',
      methods: ['password'],
      user: { id: 'u1', name: 'ada', domain: { id: 'default', name: 'Default' } },
      ...fields,
    },
  },
})

test('a password asks for an unscoped token', async () => {
  const { cloud, seen } = await connectTo(inTurn(issued()))
  expect(await cloud.authenticate({ ...ada, userDomain: 'Staff' })).toEqual({
    id: 'issued',
    expiresAt: '2030-01-01T12:00:00.000Z',
    methods: ['password'],
    user: { id: 'u1', name: 'ada', domain: 'Default' },
    roles: [],
    catalog: [],
  })
  const user = { name: 'ada', domain: { name: 'Staff' }, password: 'secret' }
  expect(seen[0].path).toBe('/v3/auth/tokens')
  expect(seen[0].body.auth).toEqual({
    identity: { methods: ['password'], password: { user } },
    scope: 'unscoped',
  })
})

test('a second factor is asked for, then sent', async () => {
  const { cloud, seen } = await connectTo(
    inTurn({ status: 401, headers: { 'openstack-auth-receipt': 'r' } }, issued()),
  )
  expect((await failure(cloud.authenticate(ada))).code).toBe('passcodeRequired')
  await cloud.authenticate({ ...ada, passcode: '012 345' })
  expect(seen[1].body.auth.identity).toMatchObject({
    methods: ['password', 'totp'],
    totp: { user: { passcode: '012345' } },
  })
})

test.each([
  [refused, 'unauthorized', 'user name, domain or password'],
  [{ status: 401, body: { error: { message: 'The password is expired.' } } }, 'unauthorized', 'is expired'],
  [{ status: 404 }, 'badReply', 'auth_url'],
  [{ body: '<html>Welcome</html>' }, 'badReply', 'auth_url'],
])('a failed sign-in names its cause (%#)', async (answer, code, words) => {
  const { cloud } = await connectTo(inTurn(answer))
  expect(await failure(cloud.authenticate(ada))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  })
})

test('an application credential sends no scope and stays in its project', async () => {
  const own = issued({ methods: ['application_credential'], project })
  const { cloud, seen } = await connectTo(({ body }) => (body?.auth?.scope ? { status: 403 } : own))
  const token = await cloud.authenticate({ method: 'applicationCredential', id: 'c1', secret: 's' })
  expect(await cloud.projects(token)).toEqual([project])
  expect(seen).toHaveLength(1)
  expect(await cloud.rescope(token.id, 'p1')).toEqual(token)
  expect((await failure(cloud.rescope(token.id, 'p2'))).code).toBe('forbidden')
})

test('a pasted token is traded where that is allowed, and used as it is elsewhere', async () => {
  const { cloud } = await connectTo(inTurn(issued(), issued(), issued(), { status: 403 }))
  expect((await cloud.authenticate({ method: 'token', token: ' pasted\n' })).id).toBe('issued')
  expect((await cloud.authenticate({ method: 'token', token: ' pasted\n' })).id).toBe('pasted')
  expect((await failure(cloud.authenticate({ method: 'token', token: 'two\nlines' }))).code).toBe(
    'unauthorized',
  )
})

test('projects are the enabled ones, by name', async () => {
  const projects = ['web10', 'Zoo', 'off', 'web2'].map((name) => ({
    id: name,
    name,
    enabled: name !== 'off',
  }))
  const { cloud, connection } = await connectTo(inTurn({ body: { projects } }))
  expect((await cloud.projects(connection.token)).map(({ name }) => name)).toEqual(['web2', 'web10', 'Zoo'])
})

test('rescoping tells a missing role from a dead token', async () => {
  const { cloud } = await connectTo(inTurn(refused, issued(), refused))
  expect((await failure(cloud.rescope('t', 'p1'))).code).toBe('forbidden')
  expect((await failure(cloud.rescope('t', 'p1'))).code).toBe('unauthorized')
})

test.each([401, 404])('a token answered with %i is dead, and revoking it succeeds', async (status) => {
  const { cloud, seen } = await connectTo(inTurn({ status }))
  expect((await failure(cloud.validate('t'))).code).toBe('unauthorized')
  await cloud.revoke('t')
  expect(seen[1]).toMatchObject({ method: 'DELETE', headers: { 'x-subject-token': 't' } })
})

test('a broken Keystone does not make a token dead', async () => {
  const { cloud } = await connectTo(inTurn({ status: 500 }))
  expect((await failure(cloud.validate('t'))).code).toBe('serverError')
})
