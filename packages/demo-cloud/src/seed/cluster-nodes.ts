import { FLAVORS } from './catalog.ts'
import type { Workload } from './workloads.ts'

export const PRODUCTION_DAYS = 152.3

/** The node groups of `shop-production`. Heat's driver names a server after its group's stack, role and index. */
const GROUPS = {
  'default-master': { prefix: 'shop-production-k4xw2bq7nfje-master', flavor: FLAVORS.medium, count: 3 },
  'default-worker': { prefix: 'shop-production-k4xw2bq7nfje-node', flavor: FLAVORS.large, count: 5 },
  'high-memory': { prefix: 'shop-production-high-memo-r6tz3hd5ycua-node', flavor: FLAVORS.memory, count: 1 },
  ingress: { prefix: 'shop-production-ingress-m2vg7pl4soei-node', flavor: FLAVORS.medium, count: 1 },
}

export const PRODUCTION_NODES: (Workload & { nodeGroup: string })[] = Object.entries(GROUPS).flatMap(
  ([nodeGroup, { prefix, flavor, count }]) =>
    Array.from({ length: count }, (_, index) => ({
      nodeGroup,
      name: `${prefix}-${index}`,
      flavor,
      image: 'fedora-coreos',
      days: PRODUCTION_DAYS,
      zone: `az-${(index % 2) + 1}`,
      network: 'private',
      groups: [],
      tags: [],
      metadata: {},
      keyName: 'ops',
    })),
)
