import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto'

import fc from 'fast-check'
import { expect, test } from 'vitest'

import { decrypt } from './rsa.ts'

const newPair = (modulusLength = 2048) => generateKeyPairSync('rsa', { modulusLength })
const { publicKey, privateKey } = newPair()
const pem = (type, more = {}, key = privateKey) => key.export({ type, format: 'pem', ...more })
const encrypt = (text) =>
  publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from(text)).toString(
    'base64',
  )

function framed(...values) {
  return Buffer.concat(
    values.flatMap((value) => {
      const length = Buffer.alloc(4)
      length.writeUInt32BE(value.length)
      return [length, Buffer.from(value)]
    }),
  )
}

/** The layout that ssh-keygen writes. */
function openSsh({ cipher = 'none', type = 'ssh-rsa' } = {}) {
  const jwk = privateKey.export({ format: 'jwk' })
  const [n, e, ...secrets] = ['n', 'e', 'd', 'qi', 'p', 'q'].map((name) => {
    const bytes = Buffer.from(jwk[name], 'base64url')
    return bytes.readInt8() < 0 ? Buffer.concat([Buffer.of(0), bytes]) : bytes
  })
  const secret = Buffer.concat([Buffer.alloc(8, 7), framed(type, n, e, ...secrets, 'me@laptop')])
  const file = Buffer.concat([
    Buffer.from('openssh-key-v1\0'),
    framed(cipher, 'none', ''),
    Buffer.of(0, 0, 0, 1),
    framed(framed(type, e, n), secret),
  ])
  const lines = file.toString('base64').replaceAll(/.{70}/g, '$&\n')
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${lines}\n-----END OPENSSH PRIVATE KEY-----\n`
}

const FORMS = { 'PKCS#1': pem('pkcs1'), 'PKCS#8': pem('pkcs8'), OpenSSH: openSsh() }
const sealed = encrypt('Pa55 wörd')

test.each(Object.entries(FORMS))('a key in %s form decrypts, however it was saved', (_, file) => {
  for (const saved of [file, `\uFEFF${file.replaceAll('\n', '\r\n')}`, `  ${file.replaceAll('\n', ' ')}`])
    expect(decrypt(saved, sealed)).toBe('Pa55 wörd')
})

test('any password comes back', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 100 }), (text) => decrypt(FORMS.OpenSSH, encrypt(text)) === text),
    { seed: 1, numRuns: 10 },
  )
})

test('a key that is cut short anywhere is called damaged', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(FORMS)),
      fc.integer({ min: 40, max: 1500 }),
      (file, length) => {
        expect(() => decrypt(file.slice(0, length), sealed)).toThrow(/damaged/)
      },
    ),
    { seed: 1 },
  )
})

const locked = { cipher: 'aes-128-cbc', passphrase: 'hush' }
test.each([
  ['another key', pem('pkcs1', {}, newPair().privateKey), /does not fit/],
  ['a shorter key', pem('pkcs1', {}, newPair(1024).privateKey), /does not fit/],
  ['a locked PKCS#1 key', pem('pkcs1', locked), /passphrase/],
  ['a locked PKCS#8 key', pem('pkcs8', locked), /passphrase/],
  ['a locked OpenSSH key', openSsh({ cipher: 'aes256-ctr' }), /passphrase/],
  ['an Ed25519 PKCS#8 key', pem('pkcs8', {}, generateKeyPairSync('ed25519').privateKey), /not an RSA key/],
  ['an Ed25519 OpenSSH key', openSsh({ type: 'ssh-ed25519' }), /not an RSA key/],
  ['a public key', 'ssh-rsa AAAAB3Nza me@laptop', /public key/],
  ['a PuTTY key', 'PuTTY-User-Key-File-3: ssh-rsa', /PuTTYgen/],
  ['nothing', '', /Enter a private key/],
])('%s is refused with the reason', (_, file, reason) => {
  expect(() => decrypt(file, sealed)).toThrow(reason)
})
