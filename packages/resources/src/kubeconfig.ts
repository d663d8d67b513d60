/**
 * Making a kubeconfig, in the browser or on the server. It has an entry point of its own because the
 * X.509 and YAML libraries are too heavy for the first page load.
 */
import 'reflect-metadata'
import { PemConverter, Pkcs10CertificateRequestGenerator, X509Certificate } from '@peculiar/x509'
import { parseDocument, stringify } from 'yaml'

const RSA = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
}

/** kubectl reads YAML 1.1, where a cluster named `no` would be false. Folded base64 would be hard to copy. */
const YAML_STYLE = { compat: 'yaml-1.1', lineWidth: 0 } as const

/** A new private key, and a request to certify it as the cluster's administrator. Both are PEM. */
export async function makeClientKey(): Promise<{ privateKey: string; csr: string }> {
  const keys = await crypto.subtle.generateKey(RSA, true, ['sign', 'verify'])
  const request = await Pkcs10CertificateRequestGenerator.create(
    { name: 'CN=admin, O=system:masters', keys, signingAlgorithm: RSA },
    crypto,
  )
  const privateKey = PemConverter.encode(
    await crypto.subtle.exportKey('pkcs8', keys.privateKey),
    'PRIVATE KEY',
  )
  return { privateKey: `${privateKey}\n`, csr: request.toString('pem') }
}

export function certificateExpiry(pem: string): string {
  return new X509Certificate(pem).notAfter.toISOString()
}

interface Access {
  clusterName: string
  clusterId: string
  host: string
  /** Left out for a cluster without TLS. */
  tls?: { ca: string; certificate: string }
}

/** A kubeconfig that lacks only the private key. */
export function writeKubeconfig({ clusterName, clusterId, host, tls }: Access): string {
  // Magnum's names are not unique, and kubectl merges the entries of several files by name.
  const name = `${clusterName}-${clusterId.slice(0, 8)}`
  const user = `${name}-admin`
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: { server: host, 'certificate-authority-data': tls && btoa(tls.ca) } }],
    users: [{ name: user, user: { 'client-certificate-data': tls && btoa(tls.certificate) } }],
    contexts: [{ name, context: { cluster: name, user } }],
    'current-context': name,
  }
  return stringify(config, YAML_STYLE)
}

export function addClientKey(kubeconfig: string, privateKey: string): string {
  const document = parseDocument(kubeconfig, YAML_STYLE)
  document.setIn(['users', 0, 'user', 'client-key-data'], btoa(privateKey))
  return document.toString(YAML_STYLE)
}
