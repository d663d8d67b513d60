import { createPrivateKey, X509Certificate } from 'node:crypto'

import { expect } from '@playwright/test'
import { parse } from 'yaml'
import { z } from 'zod'

import type { Witness } from './witness.ts'

const pem = z.base64().transform((data) => Buffer.from(data, 'base64').toString())
const name = z.string()

const kubeconfigSchema = z.object({
  apiVersion: z.literal('v1'),
  kind: z.literal('Config'),
  clusters: z.tuple([
    z.object({ name, cluster: z.object({ server: z.string(), 'certificate-authority-data': pem }) }),
  ]),
  users: z.tuple([
    z.object({ name, user: z.object({ 'client-certificate-data': pem, 'client-key-data': pem.optional() }) }),
  ]),
  contexts: z.tuple([z.object({ name, context: z.object({ cluster: name, user: name }) })]),
  'current-context': name,
})

/**
 * Checks that kubectl could administer the cluster with this file alone. Give `ownKey` for a file
 * made from a CSR, which must then hold no key.
 */
export async function verifyKubeconfig(text: string, witness: Witness, clusterId: string, ownKey?: string) {
  const config = kubeconfigSchema.parse(parse(text, { version: '1.1' }))
  const [[cluster], [user], [context]] = [config.clusters, config.users, config.contexts]
  expect(context).toEqual({
    name: config['current-context'],
    context: { cluster: cluster.name, user: user.name },
  })
  expect(cluster.cluster.server).toBe((await witness.cluster(clusterId)).api_address)

  const authority = new X509Certificate(cluster.cluster['certificate-authority-data'])
  const magnums = await witness.magnum.get<{ pem: string }>(`/certificates/${clusterId}`)
  expect(authority.fingerprint256, 'the CA is Magnum’s').toBe(new X509Certificate(magnums.pem).fingerprint256)

  const certificate = new X509Certificate(user.user['client-certificate-data'])
  expect(certificate.verify(authority.publicKey), 'the CA signed the certificate').toBe(true)
  expect(certificate.subject.split('\n').toSorted()).toEqual(['CN=admin', 'O=system:masters'])
  expect(Date.parse(certificate.validTo)).toBeGreaterThan(Date.now())

  const embeddedKey = user.user['client-key-data']
  expect(embeddedKey !== undefined, 'the file embeds a key').toBe(ownKey === undefined)
  const key = createPrivateKey(ownKey ?? embeddedKey ?? '')
  expect(certificate.checkPrivateKey(key), 'the certificate matches the key').toBe(true)
  return { authority, certificate }
}
