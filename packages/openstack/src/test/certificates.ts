import 'reflect-metadata'
import * as x509 from '@peculiar/x509'

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }
const newKeys = () => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])

/** A fresh certificate authority that signs for IP addresses. */
export async function makeAuthority(name: string) {
  const keys = await newKeys()
  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    name: `CN=${name}`,
    keys,
    signingAlgorithm: ALGORITHM,
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  })
  async function issue(address = '127.0.0.1') {
    const { publicKey, privateKey } = await newKeys()
    const certificate = await x509.X509CertificateGenerator.create({
      subject: 'CN=leaf',
      issuer: authority.subject,
      publicKey,
      signingKey: keys.privateKey,
      signingAlgorithm: ALGORITHM,
      extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: address }])],
    })
    const key = x509.PemConverter.encode(await crypto.subtle.exportKey('pkcs8', privateKey), 'PRIVATE KEY')
    return { cert: certificate.toString('pem'), key }
  }
  return { ca: authority.toString('pem'), issue }
}
