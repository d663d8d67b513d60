import { ok, openRoute, under } from '../frame/route.ts'
import type { Service, Visit } from '../frame/service.ts'
import { faultError, policyRefusal, schemaRefusal } from '../frame/wording.ts'
import { flavorAccessRoutes } from './flavor-access.ts'
import { flavorExtraSpecRoutes } from './flavor-extra-specs.ts'
import { flavorRoutes } from './flavors.ts'
import { hostRoutes } from './hosts.ts'
import { keyPairRoutes } from './key-pairs.ts'
import { quotaRoutes } from './quotas.ts'
import { serverActionRoutes } from './server-actions.ts'
import { consolePageRoute, serverConsoleRoutes } from './server-console.ts'
import { serverCreateRoutes } from './server-create.ts'
import { serverGroupRoutes } from './server-groups.ts'
import { serverHistoryRoutes } from './server-history.ts'
import { serverInterfaceRoutes } from './server-interfaces.ts'
import { serverListRoutes } from './server-list.ts'
import { serverMetadataRoutes } from './server-metadata.ts'
import { serverPasswordRoutes } from './server-password.ts'
import { serverSecurityGroupRoutes } from './server-security-groups.ts'
import { serverTagRoutes } from './server-tags.ts'
import { serverVolumeRoutes } from './server-volumes.ts'
import { serverRoutes } from './servers.ts'
import { usageRoutes } from './usage.ts'
import { zoneRoutes } from './zones.ts'

const version = ({ cloud, root }: Visit) => ({
  id: 'v2.1',
  status: 'CURRENT',
  version: `2.${cloud.novaMaxVersion}`,
  min_version: '2.1',
  updated: '2013-07-23T11:33:21Z',
  links: [{ rel: 'self', href: `${root}/v2.1/` }],
})

export const nova: Service = {
  type: 'compute',
  name: 'nova',
  prefix: '/compute',
  endpoint: () => '/v2.1',
  microversions: {
    label: 'compute',
    major: 2,
    max: (cloud) => cloud.novaMaxVersion,
    legacyHeader: 'X-OpenStack-Nova-API-Version',
    tooOldStatus: 404,
  },
  routes: [
    openRoute('GET /', (visit) => ok({ versions: [version(visit)] })),
    openRoute('GET /v2.1', (visit) => ok({ version: version(visit) })),
    consolePageRoute,
    ...under('/v2.1', [
      ...flavorRoutes,
      ...flavorAccessRoutes,
      ...flavorExtraSpecRoutes,
      ...serverGroupRoutes,
      ...keyPairRoutes,
      ...quotaRoutes,
      ...usageRoutes,
      ...zoneRoutes,
      ...hostRoutes,
      // Before the routes that would take `detail` for an id.
      ...serverListRoutes,
      ...serverCreateRoutes,
      ...serverRoutes,
      ...serverActionRoutes,
      ...serverMetadataRoutes,
      ...serverTagRoutes,
      ...serverInterfaceRoutes,
      ...serverVolumeRoutes,
      ...serverSecurityGroupRoutes,
      ...serverHistoryRoutes,
      ...serverConsoleRoutes,
      ...serverPasswordRoutes,
    ]),
  ],
  errorBody: faultError,
  forbidden: policyRefusal,
  invalid: schemaRefusal,
}
