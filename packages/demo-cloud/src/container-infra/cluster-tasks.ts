import type { Cloud, Tables } from '../cloud.ts'
import { schedule } from '../frame/clock.ts'
import type { Call } from '../frame/route.ts'
import type { Cluster, Labels, NodeGroup, Status } from './model.ts'
import { destroyServer, serversOf, settledNodes } from './nodes.ts'

type Work = 'CREATE' | 'UPDATE' | 'DELETE'

const DURATION_MS: Record<Work, number> = { CREATE: 12_000, UPDATE: 8000, DELETE: 5000 }
/** The value of the label `lab_fail` that breaks each kind of work. */
const SABOTAGE = { CREATE: 'true', UPDATE: 'update' }
const DEFAULT_VERSION = 'v1.31.0'

export const SETTLED: Status[] = ['CREATE_COMPLETE', 'UPDATE_COMPLETE']
export const CHANGEABLE: Status[] = [...SETTLED, 'UPDATE_IN_PROGRESS', 'UPDATE_FAILED']

/** Whether a label asks for requests to be accepted and then lost. */
export const drops = (...subjects: { labels: Labels }[]): boolean =>
  subjects.some(({ labels }) => labels.demo_drop === 'true')

export const groupsOf = (tables: Tables, clusterId: string): NodeGroup[] =>
  tables.nodeGroups.filter((group) => group.cluster_id === clusterId)

export function beginWork({ cloud, now }: Call, cluster: Cluster, work: Work): void {
  cloud.clusters.put({ ...cluster, status: `${work}_IN_PROGRESS`, status_reason: null, updatedAt: now })
  schedule(cloud, 'cluster', cluster.id, now, DURATION_MS[work])
}

/** Whatever happens to a group, its cluster is being updated meanwhile. */
export function beginGroupWork(call: Call, cluster: Cluster, group: NodeGroup, work: Work): void {
  call.cloud.nodeGroups.put({ ...group, status: `${work}_IN_PROGRESS`, updatedAt: call.now })
  if (cluster.status !== 'DELETE_IN_PROGRESS') beginWork(call, cluster, 'UPDATE')
}

function outcome(subject: { status: Status; labels: Labels }, doom?: string) {
  const work = subject.status === 'CREATE_IN_PROGRESS' ? 'CREATE' : 'UPDATE'
  const sabotaged = subject.labels.lab_fail === SABOTAGE[work]
  const status_reason = doom ?? (sabotaged ? `${work} failed because the lab_fail label is set` : null)
  return { status: `${work}_${status_reason ? 'FAILED' : 'COMPLETE'}`, status_reason } as const
}

/** Ends the creation or update that a cluster and its groups are in. */
export function finishWork(tables: Tables, cluster: Cluster, now: number): void {
  for (const group of groupsOf(tables, cluster.id)) {
    if (group.status === 'DELETE_IN_PROGRESS') {
      tables.nodeGroups.delete(group.id)
    } else if (group.status.endsWith('_IN_PROGRESS')) {
      const result = outcome(group, cluster.doom)
      const nodes = result.status_reason ? group.nodes : settledNodes(group)
      tables.nodeGroups.update(group.id, { ...result, nodes, leaving: undefined, updatedAt: now })
    }
  }

  const result = outcome(cluster, cluster.doom)
  const master = groupsOf(tables, cluster.id).find((group) => group.role === 'master')
  tables.clusters.update(cluster.id, {
    ...result,
    updatedAt: now,
    ...(!result.status_reason && {
      api_address: `https://${master?.nodes[0]?.address}:6443`,
      coe_version: cluster.labels.kube_tag ?? DEFAULT_VERSION,
      health_status: 'HEALTHY',
      health_status_reason: { api: 'ok' },
    }),
  })
}

export function advanceCluster(cloud: Cloud, id: string, now: number): void {
  const cluster = cloud.clusters.get(id)
  const servers = serversOf(groupsOf(cloud, id))
  if (cluster?.status === 'DELETE_IN_PROGRESS') {
    cloud.nodeGroups.deleteWhere((group) => group.cluster_id === id)
    cloud.clusters.delete(id)
  } else if (cluster) {
    finishWork(cloud, cluster, now)
  }
  const staying = serversOf(groupsOf(cloud, id))
  for (const server of servers) if (!staying.includes(server)) destroyServer(cloud, server, now)
}
