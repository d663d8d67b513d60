import { createPublicKey } from 'node:crypto'

import fc from 'fast-check'
import { expect, test } from 'vitest'

import { fingerprintOf, generateKeyPair, publicKeyLine } from './ssh-keys.ts'

const KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl'

test.each([KEY, `${KEY} ann@laptop`, `${KEY}\r\n`])('%j has the fingerprint that Nova gives it', (line) => {
  expect(fingerprintOf(line)).toBe('65:96:2d:fc:e8:d5:a9:11:64:0c:0f:ea:00:6e:5b:bd')
})

test('a key that is cut short, mislabelled or noise has none', () => {
  expect(fingerprintOf(KEY.replace('ssh-ed25519', 'ssh-rsa'))).toBeUndefined()
  const cut = fc.nat(KEY.length - 1).map((length) => KEY.slice(0, length))
  const noise = fc.base64String().map((text) => `ssh-rsa ${text}`)
  fc.assert(
    fc.property(fc.oneof(cut, noise, fc.string()), (line) => fingerprintOf(line) === undefined),
    { seed: 1 },
  )
})

test('the halves of a generated pair belong together', () => {
  const { publicKey, privateKey } = generateKeyPair()
  const { n } = createPublicKey(privateKey).export({ format: 'jwk' })
  const fields = [Buffer.of(1, 0, 1), Buffer.of(0, ...Buffer.from(n, 'base64url'))]
  expect(publicKey).toBe(publicKeyLine('ssh-rsa', fields, 'Generated-by-Nova'))
  expect(fingerprintOf(publicKey)).toMatch(/^(..:){15}..$/)
})
