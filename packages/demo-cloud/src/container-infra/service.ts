import type { ApiError } from '../frame/errors.ts'
import { ok, openRoute, under } from '../frame/route.ts'
import type { Service } from '../frame/service.ts'
import { policyRefusal, valueAt } from '../frame/wording.ts'
import { certificateRoutes } from './certificates.ts'
import { clusterActionRoutes } from './cluster-actions.ts'
import { clusterCreateRoutes } from './cluster-create.ts'
import { clusterTemplateRoutes } from './cluster-templates.ts'
import { clusterRoutes } from './clusters.ts'
import { nodeGroupChangeRoutes } from './node-group-changes.ts'
import { nodeGroupRoutes } from './node-groups.ts'

const MAX_VERSION = 11

const selfLinks = (root: string) => [{ href: `${root}/v1/`, rel: 'self' }]

function errorEntry({ status, message, type }: ApiError) {
  // The one error that has neither a status nor a detail.
  if (type === 'VersionNotSupported') {
    return {
      code: 'magnum.microversion-unsupported',
      title: 'Requested microversion is unsupported',
      description: message,
      max_version: `1.${MAX_VERSION}`,
      min_version: '1.1',
    }
  }
  const code = status < 500 ? 'client' : 'server'
  return { request_id: '', code, status, title: message.split('.')[0], detail: message, links: [] }
}

export const magnum: Service = {
  type: 'container-infra',
  name: 'magnum',
  prefix: '/container-infra',
  endpoint: () => '/v1',
  microversions: { label: 'container-infra', major: 1, max: () => MAX_VERSION, tooOldStatus: 406 },
  routes: [
    openRoute('GET /', ({ root }) =>
      ok({
        name: 'OpenStack Magnum API',
        versions: [
          {
            id: 'v1',
            links: selfLinks(root),
            status: 'CURRENT',
            max_version: `1.${MAX_VERSION}`,
            min_version: '1.1',
          },
        ],
      }),
    ),
    // Unlike Nova's, this document gives no range of versions: only the root does.
    openRoute('GET /v1', ({ root }) => ok({ id: 'v1', links: selfLinks(root) })),
    ...under('/v1', [
      ...clusterTemplateRoutes,
      ...clusterRoutes,
      ...clusterCreateRoutes,
      ...clusterActionRoutes,
      ...nodeGroupRoutes,
      ...nodeGroupChangeRoutes,
      ...certificateRoutes,
    ]),
  ],
  errorBody: (error) => ({ errors: [errorEntry(error)] }),
  forbidden: policyRefusal,
  invalid(issue, body) {
    if (issue.code === 'unrecognized_keys') return `Unknown attribute for argument: ${issue.keys.join(', ')}`
    const value = valueAt(body, issue.path)
    const shown = typeof value === 'string' ? value : JSON.stringify(value)
    const reason =
      value === undefined ? "Value: 'None'. Mandatory field missing." : `Value: '${shown}'. ${issue.message}`
    return `Invalid input for field/attribute ${String(issue.path[0] ?? 'body')}. ${reason}`
  },
}
