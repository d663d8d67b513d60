import type { KindName, Service } from '@sextant/resources'

/** Each quota, with the kind whose list shows what uses it. */
export const QUOTA_GROUPS: { title: string; service: Service; quotas: Record<string, KindName> }[] = [
  {
    title: 'Compute',
    service: 'compute',
    quotas: { instances: 'instance', cores: 'instance', ram: 'instance', serverGroups: 'serverGroup' },
  },
  {
    title: 'Storage',
    service: 'volume',
    quotas: { volumes: 'volume', gigabytes: 'volume', snapshots: 'snapshot' },
  },
  {
    title: 'Network',
    service: 'network',
    quotas: { networks: 'network', subnets: 'subnet', routers: 'router', ports: 'port' },
  },
  {
    title: 'Access',
    service: 'network',
    quotas: {
      floatingIps: 'floatingIp',
      securityGroups: 'securityGroup',
      securityGroupRules: 'securityGroup',
    },
  },
]

export const kindBehind = (quota: string): KindName =>
  QUOTA_GROUPS.find(({ quotas }) => quota in quotas)?.quotas[quota] ?? 'instance'
