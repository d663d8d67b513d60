import { STATUS_CODES } from 'node:http'

import { openRoute, under } from '../frame/route.ts'
import type { Service } from '../frame/service.ts'
import { schemaRefusal } from '../frame/wording.ts'
import { lookupRoutes } from './common.ts'
import { stackActionRoute } from './stack-actions.ts'
import { stackChangeRoutes } from './stack-changes.ts'
import { stackReadRoutes } from './stack-reads.ts'

export const heat: Service = {
  type: 'orchestration',
  name: 'heat',
  prefix: '/orchestration',
  endpoint: (projectId) => `/v1/${projectId}`,
  routes: [
    openRoute('GET /', ({ root }) => ({
      status: 300,
      body: { versions: [{ id: 'v1.0', status: 'CURRENT', links: [{ rel: 'self', href: `${root}/v1/` }] }] },
    })),
    // Lookups go first, or `/stacks/{name}/events` would be taken for a name and an id.
    ...under('/v1/:project', [...lookupRoutes, ...stackReadRoutes, ...stackChangeRoutes, stackActionRoute]),
  ],
  errorBody: ({ status, message, type }) => ({
    code: status,
    title: STATUS_CODES[status],
    explanation: 'The server could not comply with the request.',
    error: {
      type: status === 403 ? 'Forbidden' : (type ?? `HTTP${STATUS_CODES[status]?.replaceAll(' ', '')}`),
      message,
      traceback: null,
    },
  }),
  forbidden: () => 'You are not authorized to complete this action.',
  invalid: schemaRefusal,
}
