import { expect, test } from 'vitest'

import { idOf, launch, serverRequest, testCloud } from '../test/cloud.ts'

const root = {
  source_type: 'image',
  uuid: idOf.image('cirros'),
  destination_type: 'volume',
  boot_index: 0,
  volume_size: 1,
}
const blank = { source_type: 'blank', destination_type: 'volume', volume_size: 2 }

test('a refused server leaves no volumes, and a deleted one takes only those marked to go', async () => {
  const user = await (await testCloud()).signIn('other', 'other')
  const volumes = async () => (await user.cinder(`GET /${idOf.project('other')}/volumes/detail`)).body.volumes
  const fields = {
    imageRef: '',
    networks: 'none',
    block_device_mapping_v2: [blank, { ...root, delete_on_termination: true }],
  }

  expect((await user.nova('POST /servers', serverRequest({ ...fields, key_name: 'missing' }))).status).toBe(
    400,
  )
  expect(await volumes()).toEqual([])

  const server = await launch(user, fields)
  expect(await volumes()).toMatchObject([
    { size: 1, bootable: 'true', attachments: [{ device: '/dev/sda' }] },
    { size: 2, bootable: 'false', attachments: [{ device: '/dev/sdb' }] },
  ])
  await user.nova(`DELETE /servers/${server.id}`)
  expect(await volumes()).toMatchObject([{ size: 2, status: 'available' }])
})
