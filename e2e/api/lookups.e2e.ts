import { valuesSchema } from '@sextant/resources'

import { newPublicKey } from '../support/changes.ts'
import { REGION } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('each lookup finds exactly one thing, or says why not', async ({
  sextant,
  witness,
  project,
  tenancy,
}) => {
  const lookUp = (query: string) => replyOf(sextant.get(`/lookups/${query}`), valuesSchema)
  const refusal = (query: string) => problemOf(sextant.get(`/lookups/${query}`))

  expect(await lookUp('getAvailabilityZones')).toMatchObject({ names: ['az-1', 'az-2'], region: REGION })
  expect(await lookUp('getAvailabilityZones?state=Unavailable')).toMatchObject({ names: [] })

  const [plain, swapping] = await Promise.all([
    tenancy.addFlavor(project, { vcpus: 13, ram: 300, disk: 0 }),
    tenancy.addFlavor(project, { vcpus: 13, ram: 600, disk: 5, swap: 32, rxtx_factor: 2 }),
  ])
  expect(await lookUp('getFlavor?name=%20M1.Small')).toMatchObject({
    id: await witness.flavorId('m1.small'),
    vcpus: 1,
    ram: 2048,
    disk: 20,
    swap: 0,
    isPublic: true,
  })
  for (const filter of ['disk=0', 'swap=0', 'ram=300', 'rxTxFactor=1'])
    expect(await lookUp(`getFlavor?vcpus=13&${filter}`), filter).toMatchObject({ id: plain.id })
  for (const filter of ['minRam=301', 'minDisk=5', 'swap=32', 'rxTxFactor=2.0'])
    expect(await lookUp(`getFlavor?vcpus=13&${filter}`), filter).toMatchObject({ id: swapping.id })
  const { detail } = await refusal('getFlavor?vcpus=13')
  for (const { name } of [plain, swapping]) expect(detail).toContain(name)
  expect(await refusal('getFlavor?vcpus=13&minRam=601')).toMatchObject({ status: 404 })
  expect(await refusal('getFlavor?flavorId=1&minRam=1')).toMatchObject({ errors: [{ path: 'flavorId' }] })

  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const { public_key: publicKey, fingerprint } = only(await witness.keypairs())
  expect(await lookUp('getKeypair?name=laptop')).toMatchObject({ name: 'laptop', publicKey, fingerprint })
  expect(await refusal('getKeypair?name=none')).toMatchObject({ status: 404 })

  expect(await lookUp('getClusterTemplate?name=kubernetes')).toMatchObject({ id: await witness.templateId() })
})
