import 'reflect-metadata'
import { createPrivateKey, KeyObject } from 'node:crypto'

import * as x509 from '@peculiar/x509'

import type { Authority } from './model.ts'

const RSA = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }
const DAY_MS = 86_400_000

const validity = (now: number) => ({
  notBefore: new Date(now - DAY_MS),
  notAfter: new Date(now + 5 * 365 * DAY_MS),
})
const pem = (certificate: x509.X509Certificate) => `${certificate.toString('pem')}\n`

export async function createAuthority(name: string, now: number): Promise<Authority> {
  const parameters = { ...RSA, modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1) }
  const keys = await crypto.subtle.generateKey(parameters, true, ['sign', 'verify'])
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: [{ CN: [name] }],
    keys,
    signingAlgorithm: RSA,
    ...validity(now),
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  })
  const privateKey = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString()
  return { certificate: pem(certificate), privateKey }
}

function readRequest(csr: string) {
  try {
    const { subjectName, publicKey, extensions } = new x509.Pkcs10CertificateRequest(csr)
    return csr.includes('CERTIFICATE REQUEST-----') ? { subjectName, publicKey, extensions } : undefined
  } catch {
    return undefined
  }
}

/** A certificate for the request's subject and key, or undefined if `csr` is not a PEM request. */
export async function sign(authority: Authority, csr: string, now: number): Promise<string | undefined> {
  const request = readRequest(csr)
  if (!request) return undefined
  const der = createPrivateKey(authority.privateKey).export({ type: 'pkcs8', format: 'der' })
  const certificate = await x509.X509CertificateGenerator.create({
    subject: request.subjectName,
    issuer: new x509.X509Certificate(authority.certificate).subjectName,
    publicKey: request.publicKey,
    signingKey: await crypto.subtle.importKey('pkcs8', Uint8Array.from(der), RSA, false, ['sign']),
    signingAlgorithm: RSA,
    ...validity(now),
    // A client may ask for usages and names, but not to become an authority itself.
    extensions: request.extensions.filter(
      (extension) => !(extension instanceof x509.BasicConstraintsExtension),
    ),
  })
  return pem(certificate)
}
