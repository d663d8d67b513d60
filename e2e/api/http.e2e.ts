import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'

import { routes } from '@sextant/resources'

import { create } from '../support/changes.ts'
import { serverUrl } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, scopePath, SESSION, Sextant } from '../support/sextant.ts'

test('reports its health at the root', async () => {
  for (const path of ['/healthz', '/readyz']) expect((await fetch(serverUrl() + path)).status, path).toBe(200)
})

test('answers only to its own host name', async () => {
  // fetch does not let a caller set Host.
  const request = get(`${serverUrl()}/api/v1/clouds`, { headers: { Host: 'rebound.example' } })
  const [response] = (await once(request, 'response')) as [IncomingMessage]
  response.resume()
  expect(response.statusCode).toBe(403)
})

test('refuses a write from another origin @cloud-agnostic', async ({ sextant }) => {
  for (const Origin of ['https://elsewhere.example', 'null']) {
    const problem = await problemOf(sextant.send('DELETE', SESSION, undefined, { Origin }))
    expect(problem).toMatchObject({ status: 403, code: 'foreignOrigin' })
  }
  expect((await sextant.send('GET', SESSION)).status).toBe(200)
  expect((await sextant.send('DELETE', SESSION, undefined, { Origin: serverUrl() })).status).toBe(204)
})

test('answers every bad request with problem JSON', async ({ sextant, project }) => {
  const plans = `${scopePath(project.id)}/plans`
  const raw = (type: string, body: string) =>
    fetch(`${serverUrl()}/api/v1${plans}`, {
      method: 'POST',
      headers: { Cookie: sextant.cookie, 'Content-Type': type },
      body,
    })

  const cases: [string, () => Promise<Response>, string][] = [
    ['broken JSON', () => raw('application/json', '{"changes":'), 'badRequest'],
    ['a form post', () => raw('text/plain', '{"changes":[]}'), 'unsupportedMediaType'],
    ['no changes', () => sextant.tryPlan(), 'invalid'],
    ['a change of no kind', () => sextant.tryPlan(create('teapot', {})), 'invalid'],
    [
      'a change of a read-only kind',
      () => sextant.tryPlan(create('availabilityZone', { name: 'x' })),
      'invalid',
    ],
    ['no such route', () => sextant.send('GET', '/teapot'), 'notFound'],
    ['no such kind', () => sextant.get('/resources/teapot'), 'notFound'],
    ['no such instance', () => sextant.get(`/resources/instance/${crypto.randomUUID()}`), 'notFound'],
    ['an id that is one of Nova’s paths', () => sextant.get('/resources/instance/detail'), 'notFound'],
    ['no such plan', () => sextant.get('/plans/teapot'), 'notFound'],
    ['no such operation', () => sextant.get('/operations/teapot'), 'notFound'],
    [
      'no such region',
      () => sextant.send('GET', `${scopePath(project.id, 'Atlantis')}/resources/instance`),
      'notFound',
    ],
    ['a broken escape', () => sextant.get('/resources/instance/%E0%A4'), 'badRequest'],
    ['a limit of zero', () => sextant.get('/resources/instance?limit=0'), 'invalid'],
  ]
  for (const [what, send, code] of cases) expect.soft(await problemOf(send()), what).toMatchObject({ code })
})

test('describes every route, and the effect of each input, in OpenAPI', async () => {
  const response = await new Sextant().send('GET', '/openapi.json')
  const document: unknown = await response.json()
  expect(document).toHaveProperty('openapi', expect.stringMatching(/^3\.1\./))
  for (const { path, method } of Object.values(routes).filter((route) => !('internal' in route)))
    expect(document).toHaveProperty(['paths', path, method, 'responses'])

  const effects = [
    ['instance', 'name', 'inPlace'],
    ['instance', 'flavorName', 'resize'],
    ['instance', 'imageId', 'rebuild'],
    ['instance', 'availabilityZone', 'replace'],
    ['keypair', 'publicKey', 'replace'],
    ['cluster', 'nodeCount', 'inPlace'],
  ]
  for (const [kind, field, effect] of effects) {
    expect(document).toHaveProperty(`components.schemas.${kind}Inputs.properties.${field}.x-effect`, effect)
  }
  for (const [, pointer = ''] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]+)"/g)) {
    expect(document).toHaveProperty(pointer.split('/'))
  }
})
