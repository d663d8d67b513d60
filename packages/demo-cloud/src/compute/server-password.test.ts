import { constants, privateDecrypt } from 'node:crypto'

import { expect, test } from 'vitest'

import { idOf, launch, testCloud } from '../test/cloud.ts'

test('only Windows with an RSA key posts a password, and that key opens it', async () => {
  const user = await (await testCloud()).signIn()
  const { private_key } = (await user.nova('POST /os-keypairs', { keypair: { name: 'rsa' } })).body.keypair
  async function posted(image, key_name) {
    const { id } = await launch(user, {
      imageRef: idOf.image(image),
      flavorRef: '2',
      key_name,
      adminPass: 'sésame',
    })
    return (await user.nova(`GET /servers/${id}/os-server-password`)).body.password
  }
  expect(await posted('cirros', 'rsa')).toBe('')
  expect(await posted('windows-server-2022', 'ops')).toBe('')

  // Node no longer removes this padding itself.
  const sealed = Buffer.from(await posted('windows-server-2022', 'rsa'), 'base64')
  const block = privateDecrypt({ key: private_key, padding: constants.RSA_NO_PADDING }, sealed)
  expect([...block.subarray(0, 2)]).toEqual([0, 2])
  expect(block.subarray(block.indexOf(0, 2) + 1).toString()).toBe('sésame')
})
