import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { member, ok, route, type Call } from '../frame/route.ts'
import { beginWork, SETTLED } from './cluster-tasks.ts'
import { templateOf } from './cluster-templates.ts'
import { findCluster } from './clusters.ts'
import { links } from './common.ts'
import type { Authority, Cluster } from './model.ts'

const signing = z.strictObject({ cluster_uuid: z.string().min(1), csr: z.string().min(1) })

// The X.509 library is slow to load, and most runs never need it.
const loadAuthority = () => import('./authority.ts')

async function authorityOf(call: Call, cluster: Cluster): Promise<Authority> {
  if (cluster.authority) return cluster.authority
  const made = await (await loadAuthority()).createAuthority(cluster.name, call.now)
  // Another request may have made one meanwhile, and that one may already have been handed out.
  const authority = findCluster(call, cluster.id).authority ?? made
  call.cloud.clusters.update(cluster.id, { authority })
  return authority
}

const view = (call: Call, { id }: Cluster, pem: string) => ({
  cluster_uuid: id,
  links: links(call, `certificates/${id}`),
  pem,
})

function rotate(call: Call) {
  const cluster = findCluster(call)
  if (templateOf(call.cloud, cluster).tls_disabled) {
    fail(400, 'Rotating the CA certificate on a non-TLS cluster is not supported')
  }
  if (!SETTLED.includes(cluster.status)) {
    fail(400, `Updating a cluster when status is "${cluster.status}" is not supported.`)
  }
  // The next request for the authority makes a new one.
  beginWork(call, { ...cluster, authority: undefined }, 'UPDATE')
  return { status: 202, body: { uuid: cluster.id } }
}

export const certificateRoutes = [
  route('PATCH /certificates/:cluster', member('certificate:rotate_ca'), rotate),
  route('GET /certificates/:cluster', member('certificate:get'), async (call) => {
    const cluster = findCluster(call)
    return ok(view(call, cluster, (await authorityOf(call, cluster)).certificate))
  }),
  route('POST /certificates', member('certificate:create'), async (call) => {
    const { cluster_uuid, csr } = call.body(signing)
    const cluster = findCluster(call, cluster_uuid, 400)
    const { sign } = await loadAuthority()
    const pem =
      (await sign(await authorityOf(call, cluster), csr, call.now)) ??
      fail(400, `Received invalid csr b'${csr}'.`)
    return { status: 201, body: { ...view(call, cluster, pem), csr } }
  }),
]
