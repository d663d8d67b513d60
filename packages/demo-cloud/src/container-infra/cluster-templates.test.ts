import { expect, test } from 'vitest'

import { testCloud } from '../test/cloud.ts'

const replace = (path, value) => ({ op: 'replace', path, value })

test('an unused template is patched', async () => {
  const { magnum } = await (await testCloud()).signIn()
  await magnum('PATCH /clustertemplates/shop-1.32', [
    replace('/labels', "{'a': 'b'}"),
    { op: 'add', path: '/labels/c', value: 'd' },
    replace('/tls_disabled', 'true'),
    { op: 'remove', path: '/volume_driver' },
  ])
  const { body } = await magnum('GET /clustertemplates/shop-1.32')
  expect([body.labels, body.tls_disabled, body.volume_driver]).toEqual([{ a: 'b', c: 'd' }, true, null])
})

test('a bad patch is refused with its cause', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const refusal = async (step) =>
    (await magnum('PATCH /clustertemplates/shop-1.32', [step])).body.errors[0].detail
  expect(await refusal({ op: 'remove', path: '/coe' })).toContain('mandatory')
  expect(await refusal({ op: 'add', path: '/name', value: 'x' })).toContain("use 'replace'")
  expect(await refusal(replace('/labels', { a: 'b' }))).toContain('Wrong type')
  expect(await refusal(replace('/docker_volume_size', '5'))).toContain('docker_volume_size')
  expect(await refusal(replace('/public', 'true'))).toContain('Not authorized')
})

test('a template in use takes a single change of a few fields', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const { uuid } = (await magnum('GET /clustertemplates/shop-1.31')).body
  const status = async (...steps) => (await magnum(`PATCH /clustertemplates/${uuid}`, steps)).status
  expect(await status(replace('/flavor_id', 'm1.large'))).toBe(400)
  expect(await status(replace('/name', 'old'), replace('/tags', 'retiring'))).toBe(400)
  expect(await status(replace('/name', 'old'))).toBe(200)
  expect(await status(replace('/name', 'old'))).toBe(400)
  expect(await status(replace('/tags', 'retiring'))).toBe(200)
  expect(await status({ op: 'remove', path: '/tags' })).toBe(400)
  expect((await magnum(`DELETE /clustertemplates/${uuid}`)).status).toBe(400)
})
