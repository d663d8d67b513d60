import 'reflect-metadata'
import { KeyObject, X509Certificate } from 'node:crypto'

import { Pkcs10CertificateRequestGenerator } from '@peculiar/x509'
import { expect, test } from 'vitest'

import { testCloud } from '../test/cloud.ts'

const RSA = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: Uint8Array.of(1, 0, 1),
}
const ECDSA = { name: 'ECDSA', hash: 'SHA-256', namedCurve: 'P-256' }

test.each([RSA, ECDSA])(
  "a request made with $name is signed by its own cluster's authority",
  async (algorithm) => {
    const { magnum } = await (await testCloud()).signIn()
    const keys = await crypto.subtle.generateKey(algorithm, true, ['sign', 'verify'])
    const request = await Pkcs10CertificateRequestGenerator.create({
      name: 'CN=admin, O=system:masters',
      keys,
      signingAlgorithm: algorithm,
    })

    // Side by side, as a client may: both must end up with the same authority.
    const replies = await Promise.all([
      magnum('POST /certificates', { cluster_uuid: 'analytics', csr: request.toString('pem') }),
      magnum('GET /certificates/analytics'),
      magnum('GET /certificates/shop-production'),
    ])
    const [certificate, authority, stranger] = replies.map(({ body }) => new X509Certificate(body.pem))
    expect(certificate.subject).toBe('CN=admin\nO=system:masters')
    expect(certificate.checkIssued(authority)).toBe(true)
    expect(certificate.verify(authority.publicKey)).toBe(true)
    expect(certificate.verify(stranger.publicKey)).toBe(false)
    expect(certificate.checkPrivateKey(KeyObject.from(keys.privateKey))).toBe(true)
    expect([authority.ca, certificate.ca]).toEqual([true, false])
    expect(JSON.stringify((await magnum('GET /clusters/analytics')).body)).not.toContain('PRIVATE KEY')
  },
)

test('rotation makes a new authority, which disowns what the old one signed', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const keys = await crypto.subtle.generateKey(ECDSA, true, ['sign', 'verify'])
  const request = await Pkcs10CertificateRequestGenerator.create({
    name: 'CN=admin',
    keys,
    signingAlgorithm: ECDSA,
  })
  const signing = { cluster_uuid: 'analytics', csr: request.toString('pem') }
  const sign = async () => new X509Certificate((await magnum('POST /certificates', signing)).body.pem)
  const old = await sign()

  expect((await magnum('PATCH /certificates/analytics')).status).toBe(202)
  expect((await magnum('GET /clusters/analytics')).body.status).toBe('UPDATE_COMPLETE')
  const { publicKey } = new X509Certificate((await magnum('GET /certificates/analytics')).body.pem)
  expect([old.verify(publicKey), (await sign()).verify(publicKey)]).toEqual([false, true])
  expect((await magnum('PATCH /certificates/gpu-trial')).status).toBe(400)
})

test('what is not a request is refused', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const { pem } = (await magnum('GET /certificates/analytics')).body
  for (const csr of ['nonsense', pem]) {
    expect((await magnum('POST /certificates', { cluster_uuid: 'analytics', csr })).status).toBe(400)
  }
})
