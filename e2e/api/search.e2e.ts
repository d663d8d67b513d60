import { foundSchema } from '@sextant/resources'

import { expect, test } from '../support/fixtures.ts'
import { replyOf, type Sextant } from '../support/sextant.ts'
import { until } from '../support/until.ts'
import { only } from '../support/witness.ts'

async function search(sextant: Sextant, q: string) {
  const read = () => replyOf(sextant.get(`/search?q=${encodeURIComponent(q)}`), foundSchema)
  const { hits } = await until(
    'every list',
    read,
    ({ pending, failed }) => pending.length + failed.length === 0,
    250,
  )
  return hits.filter(({ exact }) => exact).map(({ kind, row }) => [kind, row.id])
}

test('finds a resource by its name, id, addresses and tags, however they are pasted', async ({
  sextant,
  adminSextant,
  witness,
  tenancy,
}) => {
  const [server, other] = await Promise.all([
    witness.bootServer('needle', { tags: ['hay'] }),
    tenancy.addProject(),
  ])
  const port = only(await witness.ports(server.id))
  const instance = ['instance', server.id]

  for (const q of ['  Needle\n', server.id, server.id.replaceAll('-', ''), 'hay', 'tag:hay'])
    expect(await search(sextant, q), q).toEqual([instance])
  for (const q of [only(port.fixed_ips).ip_address, port.mac_address.toUpperCase().replaceAll(':', '-')])
    expect(await search(sextant, q), q).toEqual([instance, ['port', port.id]])

  const theirs = await other.witness.bootServer('theirs')
  expect(await search(sextant, theirs.id)).toEqual([])
  expect(await search(adminSextant, theirs.id)).toEqual([['server', theirs.id]])
  expect(await search(adminSextant, server.id)).toEqual([instance])
})
