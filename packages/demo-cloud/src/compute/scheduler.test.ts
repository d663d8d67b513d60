import { expect, test } from 'vitest'

import { serverRequest, testCloud } from '../test/cloud.ts'

test.each([
  [{ policy: 'affinity' }, { hosts: 1, failed: 0 }],
  [{ policy: 'soft-affinity' }, { hosts: 1, failed: 0 }],
  [{ policy: 'anti-affinity' }, { hosts: 3, failed: 4 }],
  [
    { policy: 'anti-affinity', rules: { max_server_per_host: 2 } },
    { hosts: 3, failed: 1 },
  ],
  [{ policy: 'soft-anti-affinity' }, { hosts: 3, failed: 0 }],
])('seven servers in a group %j end up as %j', async (fields, expected) => {
  const { nova } = await (await testCloud()).signIn('other', 'other')
  const group = (await nova('POST /os-server-groups', { server_group: { name: 'test', ...fields } })).body
    .server_group.id
  for (let count = 0; count < 7; count++) {
    await nova('POST /servers', { ...serverRequest({ networks: 'none' }), 'os:scheduler_hints': { group } })
  }
  const { servers } = (await nova('GET /servers/detail')).body
  expect({
    hosts: new Set(servers.map((server) => server.hostId).filter(Boolean)).size,
    failed: servers.filter((server) => server.status === 'ERROR').length,
  }).toEqual(expected)
})
