import { expect, test } from 'vitest'

import { testCloud } from '../test/cloud.ts'

test('seeded nodes are servers, which leave with them', async () => {
  const { magnum, nova } = await (await testCloud()).signIn()
  const path = '/clusters/shop-production'
  const servers = async () => (await nova('GET /servers/detail?name=^shop-production')).body.servers
  const addressOf = (server) => server.addresses.private[0].addr
  async function expectNodes(count) {
    const { master_addresses, node_addresses } = (await magnum(`GET ${path}`)).body
    const addresses = (await servers()).map(addressOf)
    expect(addresses).toHaveLength(count)
    expect(new Set(addresses)).toEqual(new Set([...master_addresses, ...node_addresses]))
  }
  await expectNodes(10)

  const { id } = (await servers()).find(({ name }) => name.endsWith('node-1'))
  await magnum(`POST ${path}/actions/resize`, { node_count: 4, nodes_to_remove: [id] })
  expect((await nova(`GET /servers/${id}`)).status).toBe(404)
  await expectNodes(9)
  await magnum(`DELETE ${path}/nodegroups/ingress`)
  await expectNodes(8)
  await magnum(`DELETE ${path}`)
  expect(await servers()).toEqual([])
})
