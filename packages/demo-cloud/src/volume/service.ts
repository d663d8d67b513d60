import { ok, openRoute, under } from '../frame/route.ts'
import type { Service, Visit } from '../frame/service.ts'
import { faultError, policyRefusal, schemaRefusal } from '../frame/wording.ts'
import { limitsRoute } from './limits.ts'
import { snapshotRoutes } from './snapshots.ts'
import { volumeChangeRoutes } from './volume-changes.ts'
import { volumeRoutes } from './volumes.ts'

const versions = ({ root }: Visit) => ({
  versions: [
    {
      id: 'v3.0',
      status: 'CURRENT',
      version: '3.71',
      min_version: '3.0',
      links: [{ rel: 'self', href: `${root}/v3/` }],
    },
  ],
})

export const cinder: Service = {
  type: 'volumev3',
  name: 'cinder',
  prefix: '/volume',
  endpoint: (projectId) => `/v3/${projectId}`,
  routes: [
    openRoute('GET /', (visit) => ({ status: 300, body: versions(visit) })),
    openRoute('GET /v3', (visit) => ok(versions(visit))),
    ...under('/v3/:project', [...volumeRoutes, ...volumeChangeRoutes, ...snapshotRoutes, limitsRoute]),
  ],
  errorBody: faultError,
  forbidden: policyRefusal,
  invalid: schemaRefusal,
}
