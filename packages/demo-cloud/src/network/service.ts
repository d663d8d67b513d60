import { STATUS_CODES } from 'node:http'

import { ok, openRoute, under } from '../frame/route.ts'
import type { Service } from '../frame/service.ts'
import { valueAt } from '../frame/wording.ts'
import { collectionRoutes } from './collection.ts'
import { floatingIps } from './floating-ips.ts'
import { networks } from './networks.ts'
import { ports } from './ports.ts'
import { quotaRoutes } from './quotas.ts'
import { routerInterfaceRoutes, routers } from './routers.ts'
import { securityGroupRules } from './security-group-rules.ts'
import { securityGroups } from './security-groups.ts'
import { subnets } from './subnets.ts'

export const neutron: Service = {
  type: 'network',
  name: 'neutron',
  prefix: '/network',
  endpoint: () => '',
  routes: [
    openRoute('GET /', ({ root }) =>
      ok({ versions: [{ id: 'v2.0', status: 'CURRENT', links: [{ rel: 'self', href: `${root}/v2.0/` }] }] }),
    ),
    ...under('/v2.0', [
      ...collectionRoutes(networks),
      ...collectionRoutes(subnets),
      ...collectionRoutes(ports),
      ...collectionRoutes(securityGroups),
      ...collectionRoutes(securityGroupRules),
      ...collectionRoutes(floatingIps),
      ...collectionRoutes(routers),
      ...routerInterfaceRoutes,
      ...quotaRoutes,
    ]),
  ],
  errorBody: ({ status, message, type }) => ({
    NeutronError: { type: type ?? `HTTP${STATUS_CODES[status]?.replaceAll(' ', '')}`, message, detail: '' },
  }),
  forbidden: (rule) => `rule:${rule} is disallowed by policy`,
  invalid(issue, body) {
    if (issue.code === 'unrecognized_keys') return `Unrecognized attribute(s) '${issue.keys.join(', ')}'`
    const field = String(issue.path[1] ?? issue.path[0] ?? 'body')
    return valueAt(body, issue.path) === undefined
      ? `Failed to parse request. Required attribute '${field}' not specified`
      : `Invalid input for ${field}. Reason: ${issue.message}.`
  },
}
