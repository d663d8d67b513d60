import { ok, openRoute, under } from '../frame/route.ts'
import type { Service, Visit } from '../frame/service.ts'
import { keystoneError, schemaRefusal } from '../frame/wording.ts'
import { applicationCredentialRoutes } from './application-credentials.ts'
import { projectRoutes } from './projects.ts'
import { roleRoutes } from './roles.ts'
import { tokenRoutes } from './tokens.ts'
import { userRoutes } from './users.ts'

const version = ({ root }: Visit) => ({
  id: 'v3.14',
  status: 'stable',
  updated: '2020-04-07T00:00:00Z',
  links: [{ rel: 'self', href: `${root}/v3/` }],
  'media-types': [{ base: 'application/json', type: 'application/vnd.openstack.identity-v3+json' }],
})

export const keystone: Service = {
  type: 'identity',
  name: 'keystone',
  prefix: '/identity',
  endpoint: () => '/v3',
  routes: [
    openRoute('GET /', (visit) => ({ status: 300, body: { versions: { values: [version(visit)] } } })),
    openRoute('GET /v3', (visit) => ok({ version: version(visit) })),
    ...under('/v3', [
      ...tokenRoutes,
      ...projectRoutes,
      ...userRoutes,
      ...roleRoutes,
      ...applicationCredentialRoutes,
    ]),
  ],
  errorBody: keystoneError,
  forbidden: (rule) => `You are not authorized to perform the requested action: identity:${rule}.`,
  invalid: schemaRefusal,
}
