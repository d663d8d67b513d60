/** Images that the cloud downloads, which the lab's Glance does not offer. */
import { afterAll, expect, test } from 'vitest'

import { startConsole } from './test/console.ts'

const app = await startConsole()
afterAll(() => app.close())

const kind = 'image'
const inputsOf = (name, host = 'images.example') => ({
  name,
  diskFormat: 'qcow2',
  imageSourceUrl: `https://${host}/a`,
})
const named = async (name) => (await app.openstack.glance(`/images?name=${name}`)).images

test('a download that fails leaves nothing, and a failed replacement leaves the old image', async () => {
  const failed = await app.finish(
    await app.start({ action: 'create', kind, inputs: inputsOf('lost', 'x.invalid') }),
  )
  expect(failed).toMatchObject({
    status: 'failed',
    results: [],
    error: { detail: expect.stringContaining('x.invalid') },
  })
  expect(await named('lost')).toEqual([])

  const id = await app.create(kind, inputsOf('kept'))
  const inputs = inputsOf('kept', 'x.invalid')
  expect(await app.finish(await app.start({ action: 'update', kind, id, inputs }))).toMatchObject({
    status: 'failed',
  })
  expect(await named('kept')).toMatchObject([{ id, status: 'active' }])
  expect((await app.send('/tracked')).items).toMatchObject([{ id }])
})

test('a missing image is restored from its address', async () => {
  const id = await app.create(kind, inputsOf('again'))
  await app.openstack.glance(`/images/${id}`, undefined, 'DELETE')
  await app.carryOut(await app.send('/drift/restore', { items: [{ kind, id }] }))
  expect(await named('again')).toMatchObject([{ status: 'active' }])
})

test('a hidden image gives its name up to a newer one, which a template then holds', async () => {
  const properties = { os_distro: 'fedora-coreos' }
  const old = await app.create(kind, { ...inputsOf('nodes'), properties, hidden: true })
  const id = await app.create(kind, { ...inputsOf('nodes'), properties })
  await app.create('clusterTemplate', {
    name: 'base',
    image: 'nodes',
    coe: 'kubernetes',
    externalNetworkId: 'public',
  })
  expect(await app.plan({ action: 'delete', kind, id })).toMatchObject({
    code: 'inUse',
    detail: expect.stringContaining('cluster template base'),
  })
  await app.remove(kind, old)
})

test('a program cannot have the server read a file', async () => {
  const properties = { diskFormat: 'raw', localFilePath: 'disk.img' }
  const resources = { disk: { type: 'openstack:images:Image', properties } }
  const { errors } = await app.send('/programs', {
    source: JSON.stringify({ name: 'p', runtime: 'yaml', resources }),
  })
  expect(errors).toMatchObject([{ message: expect.stringContaining('reads no file') }])
})
