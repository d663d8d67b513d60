import fc from 'fast-check'
import { expect, test } from 'vitest'

import { testCloud } from '../test/cloud.ts'
import { ipAddress, rangeOf, toAddress, toNumber } from './ip.ts'

test('an address survives being a number, and lies in its own block', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6()), fc.nat(32), (written, prefix) => {
      const address = ipAddress.parse(written)
      const { version, first, last } = rangeOf(`${address}/${prefix}`)
      expect(toAddress(toNumber(written), version)).toBe(address)
      expect(first <= toNumber(address) && toNumber(address) <= last).toBe(true)
    }),
    { seed: 1 },
  )
})

test('a subnet hands out each address once, and holds its network while it does', async () => {
  const { neutron } = await (await testCloud()).signIn()
  const network_id = (await neutron('POST /networks', { network: { name: 'small' } })).body.network.id
  await neutron('POST /subnets', { subnet: { network_id, ip_version: 4, cidr: '192.0.2.0/30' } })
  const create = async (fields) => (await neutron('POST /ports', { port: { network_id, ...fields } })).body
  const { port } = await create()
  expect(port.fixed_ips).toMatchObject([{ ip_address: '192.0.2.2' }])
  expect((await create()).NeutronError.type).toBe('IpAddressGenerationFailure')
  expect((await create({ fixed_ips: [{ ip_address: '192.0.2.2' }] })).NeutronError.type).toBe(
    'IpAddressAlreadyAllocated',
  )
  expect((await neutron('GET /ports?fixed_ips=ip_address=192.0.2.2&fields=id')).body.ports).toEqual([
    { id: port.id },
  ])

  expect((await neutron(`DELETE /networks/${network_id}`)).status).toBe(409)
  await neutron(`DELETE /ports/${port.id}`)
  expect((await neutron(`DELETE /networks/${network_id}`)).status).toBe(204)
  expect((await neutron(`GET /subnets?network_id=${network_id}`)).body.subnets).toEqual([])
})
