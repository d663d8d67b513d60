import fc from 'fast-check'
import { expect, test } from 'vitest'

import { refusal } from './refusals.ts'

function refuse(service, status, body, headers = {}) {
  const [text, json] = typeof body === 'string' ? [body, undefined] : [JSON.stringify(body), body]
  const url = new URL('https://cloud.example:8774/')
  return refusal({ service, status, text, json, url, mutating: true, header: (name) => headers[name] })
}

const REQUEST = 'req-0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f'

test.each([
  ['compute', { itemNotFound: { code: 400, message: 'No server <b>.' } }, 'No server <b>.'],
  ['identity', { error: { code: 400, title: 'Bad', message: 'No user.' } }, 'No user.'],
  ['network', { NeutronError: { type: 'Bad', message: 'No port.', detail: '' } }, 'No port.'],
  ['network', { NeutronError: 'No port.' }, 'No port.'],
  ['image', { code: '400 Bad', message: 'No &quot;x&quot;.<br /><br />\n\n' }, 'No "x".'],
  [
    'orchestration',
    { explanation: 'Stock.', error: { message: 'No stack.', traceback: 'File' } },
    'No stack.',
  ],
  ['orchestration', { explanation: 'Stock.', error: { type: 'RemoteError', traceback: 'File' } }, 'Stock.'],
  [
    'containerInfra',
    { errors: [{ title: 'No v1', detail: `No v1.2. (HTTP 404) (Request-ID: ${REQUEST})` }] },
    'No v1.2.',
  ],
  [
    'compute',
    { badRequest: { message: `In use.\nNeutron server returns request_ids: ['${REQUEST}']` } },
    'In use.',
  ],
  ['volume', { badRequest: { message: 'Broke.\nTraceback (most recent call last):\n File "x"' } }, 'Broke.'],
  ['compute', '', 'Nova at cloud.example:8774 answered 400 Bad Request.'],
  [
    'compute',
    '<html><head><title>Oops</title></head><body><h1>400 Bad Request</h1>\nToo odd.</body></html>',
    'Nova at cloud.example:8774 answered 400 Bad Request: Too odd.',
  ],
])('%s: %j reads as a sentence', (service, body, message) => {
  expect(refuse(service, 400, body).message).toBe(message)
})

test.each([
  ['compute', 403, { forbidden: { message: 'Quota exceeded for cores: Requested 8' } }, 'quota'],
  ['compute', 403, { forbidden: { message: "Policy doesn't allow os-quota-sets:update." } }, 'forbidden'],
  [
    'containerInfra',
    403,
    { errors: [{ detail: 'You have reached the maximum clusters per project' }] },
    'quota',
  ],
  ['orchestration', 400, { error: { message: 'You have reached the maximum stacks per tenant' } }, 'quota'],
  ['network', 409, { NeutronError: { type: 'OverQuota', message: 'Too many.' } }, 'quota'],
  [
    'network',
    409,
    { NeutronError: { type: 'PortInUse', message: 'Port "quota exceeded" is in use.' } },
    'conflict',
  ],
  ['compute', 413, '<h1>Too large</h1>', 'badRequest'],
])('%s %i %j is %s', (service, status, body, code) => {
  expect(refuse(service, status, body).code).toBe(code)
})

test("Cinder's quota refusal is no rate limit, despite its Retry-After", () => {
  const headers = { 'retry-after': '0', 'x-openstack-request-id': REQUEST }
  expect(refuse('volume', 413, { overLimit: { message: 'Too big.' } }, headers)).toMatchObject({
    code: 'quota',
    retryAfterMs: undefined,
    requestId: REQUEST,
  })
})

test('any body gives one short line', () => {
  const message = fc.string({ unit: 'binary', maxLength: 3000, size: 'max' })
  const bodies = fc.oneof(fc.jsonValue(), message, fc.record({ error: fc.record({ message }) }))
  fc.assert(
    fc.property(bodies, fc.integer({ min: 400, max: 599 }), (body, status) => {
      expect(refuse('compute', status, body).message).toMatch(/^.{1,1100}$/)
    }),
    { seed: 1 },
  )
})
