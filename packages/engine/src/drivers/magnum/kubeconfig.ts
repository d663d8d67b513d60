import { path } from '@sextant/openstack'
import type { Kubeconfig } from '@sextant/resources'
import { z } from 'zod'

import { type Context, magnum } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { ProblemError } from '../../problem.ts'
import { templates } from './template-read.ts'

const schema = z.object({ pem: z.string() })

export async function readAuthority(ctx: Context, clusterId: string): Promise<string> {
  return (await magnum(ctx).get(path`/certificates/${clusterId}`, { schema })).pem
}

async function lacksTls(ctx: Context, cluster: Live): Promise<boolean> {
  return (await templates.find(ctx, String(cluster.inputs.clusterTemplateId)))?.inputs.tlsDisabled === true
}

export async function requireTls(ctx: Context, cluster: Live): Promise<void> {
  if (await lacksTls(ctx, cluster))
    throw new ProblemError('conflict', `${cluster.name} has TLS turned off, so it has no CA.`)
}

/** Has Magnum sign an administrator's certificate. Without a CSR the key is made here, and kept nowhere. */
export async function signKubeconfig(
  ctx: Context,
  cluster: Live,
  csr?: string,
): Promise<{ reply: Kubeconfig; requestId?: string }> {
  const host = cluster.outputs.apiAddress
  if (typeof host !== 'string')
    throw new ProblemError('conflict', `${cluster.name} has no API address yet. Try again once it is ready.`)
  // Loaded on first use: the X.509 library would slow every start.
  const { addClientKey, certificateExpiry, makeClientKey, writeKubeconfig } =
    await import('@sextant/resources/kubeconfig')
  const access = { clusterName: cluster.name, clusterId: cluster.id, host }

  if (await lacksTls(ctx, cluster)) {
    return {
      reply: {
        kubeconfig: writeKubeconfig(access),
        host,
        clusterCaCertificate: null,
        clientCertificate: null,
        expiresAt: null,
      },
    }
  }

  const ca = await readAuthority(ctx, cluster.id)
  const key = csr ? { csr, privateKey: undefined } : await makeClientKey()
  const { data, requestId } = await magnum(ctx).request('POST', '/certificates', {
    body: { cluster_uuid: cluster.id, csr: key.csr },
    schema,
  })
  const keyless = writeKubeconfig({ ...access, tls: { ca, certificate: data.pem } })
  const kubeconfig = key.privateKey ? addClientKey(keyless, key.privateKey) : keyless
  return {
    reply: {
      kubeconfig,
      host,
      clusterCaCertificate: ca,
      clientCertificate: data.pem,
      expiresAt: certificateExpiry(data.pem),
    },
    requestId,
  }
}
