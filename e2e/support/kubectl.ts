/** A real kubectl, and a stand-in for a cluster's API that it can reach on loopback. */
import 'reflect-metadata'
import { execFile } from 'node:child_process'
import { KeyObject } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { dirname } from 'node:path'
import type { TLSSocket } from 'node:tls'
import { promisify } from 'node:util'

import { Pkcs10CertificateRequestGenerator, SubjectAlternativeNameExtension } from '@peculiar/x509'

import type { Witness } from './witness.ts'

/** Sees only these files, and no proxy. */
export async function kubectl(files: string[], ...args: string[]): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: dirname(files[0] ?? ''), KUBECONFIG: files.join(':') }
  return (await promisify(execFile)('kubectl', args, { env })).stdout
}

/** Has a certificate of the cluster's present CA, trusts that CA alone, and answers with who called. */
export async function startApiServer(witness: Witness, clusterId: string) {
  const algorithm = {
    name: 'RSASSA-PKCS1-v1_5',
    hash: 'SHA-256',
    modulusLength: 2048,
    publicExponent: new Uint8Array([1, 0, 1]),
  }
  const keys = await crypto.subtle.generateKey(algorithm, true, ['sign', 'verify'])
  const extensions = [new SubjectAlternativeNameExtension([{ type: 'ip', value: '127.0.0.1' }])]
  const request = await Pkcs10CertificateRequestGenerator.create(
    { name: 'CN=kubernetes', keys, signingAlgorithm: algorithm, extensions },
    crypto,
  )
  const body = { cluster_uuid: clusterId, csr: request.toString('pem') }
  const options = {
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
    cert: (await witness.magnum.post<{ pem: string }>('/certificates', body)).pem,
    ca: (await witness.magnum.get<{ pem: string }>(`/certificates/${clusterId}`)).pem,
    requestCert: true,
    rejectUnauthorized: true,
  }
  const server = createServer(options, ({ socket }, response) => {
    response.setHeader('Content-Type', 'application/json')
    response.end(JSON.stringify((socket as TLSSocket).getPeerCertificate().subject))
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    whoIs: async (file: string, ...flags: string[]): Promise<unknown> =>
      JSON.parse(await kubectl([file], `--server=${url}`, ...flags, 'get', '--raw=/whoami')),
    close: () => void server.close(),
  }
}
