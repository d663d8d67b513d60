import { createHash, randomBytes } from 'node:crypto'
import { request } from 'node:http'

import { operationSchema } from '@sextant/resources'

import { create, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf, scopePath, Sextant } from '../support/sextant.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { until } from '../support/until.ts'
import { only } from '../support/witness.ts'

test('an image is uploaded, edited and deleted, and no upload leaves half of one', async ({
  project,
  sextant,
  witness,
}) => {
  const urlOf = (query: string) => `${sextant.url}/api/v1${scopePath(project.id)}/image-uploads?${query}`
  const upload = (query: string, body: Buffer<ArrayBuffer>, headers = {}) =>
    fetch(urlOf(query), { method: 'PUT', body, headers: { Cookie: sextant.cookie, ...headers } })
  const own = () =>
    witness.glance.list<{ id: string; status: string }>(`/images?owner=${project.id}`, 'images')
  // More than a JSON body may hold.
  const disk = randomBytes(9 * 2 ** 20)
  const small = disk.subarray(0, 4096)

  await test.step('what is refused leaves nothing', async () => {
    const reader = await Sextant.signIn(project.reader, project.id)
    const codeOf = async (...call: Parameters<typeof upload>) => (await problemOf(upload(...call))).code
    const plain = 'name=a&diskFormat=raw'
    expect(await codeOf(plain, small, { Cookie: '' })).toBe('notSignedIn')
    expect(await codeOf(plain, small, { Cookie: reader.cookie })).toBe('forbidden')
    expect(await codeOf(plain, small, { Origin: 'https://elsewhere.example' })).toBe('foreignOrigin')
    expect(await codeOf(plain, Buffer.alloc(0))).toBe('invalid')
    expect(await codeOf(`${plain}&properties.owner=me`, small)).toBe('invalid')
    expect(await codeOf('name=a&diskFormat=qcow2&protected=true', small)).toBe('refused')
    expect(await problemOf(sextant.tryPlan(create('image', { name: 'a', diskFormat: 'raw' })))).toMatchObject(
      {
        errors: [{ path: 'changes.0.inputs.imageSourceUrl' }],
      },
    )
    expect(await own()).toEqual([])
  })

  await test.step('nor does a connection that breaks', async () => {
    const headers = { Cookie: sextant.cookie, 'Content-Length': disk.length }
    const half = request(urlOf('name=half&diskFormat=raw'), { method: 'POST', headers }).on(
      'error',
      () => undefined,
    )
    half.write(small)
    const { id } = only(await until('the data to flow', own, ([image]) => image?.status === 'saving'))
    half.destroy()
    expect(await sextant.wait(only(await sextant.history('image', id)))).toMatchObject({
      status: 'cancelled',
    })
    expect(await own()).toEqual([])
    expect(await sextant.drift()).toEqual([])
  })

  const query =
    'name=golden&diskFormat=RAW&minRamMb=64&protected=yes&tags=a&properties.os_distro=debian&properties.a/b=c'
  const { results, steps } = await replyOf(upload(query, disk), operationSchema, 201)
  const { id } = only(results)
  const live = () => witness.glance.get<object>(`/images/${id}`)
  expect(steps.map(({ requestId }) => requestId?.slice(0, 4))).toEqual(['req-', 'req-', 'req-'])
  expect(await live()).toMatchObject({
    status: 'active',
    checksum: createHash('md5').update(disk).digest('hex'),
    visibility: 'private',
    min_ram: 64,
    protected: true,
    tags: ['a'],
    os_distro: 'debian',
  })
  expect(await sextant.read('image', id)).toMatchObject({ tracked: true, protected: false })
  expect((await problemOf(sextant.tryPlan(remove('image', id)))).detail).toContain('Undeletable')
  expect((await problemOf(sextant.tryPlan(update('image', id, { diskFormat: 'iso' })))).detail).toContain(
    'needs data',
  )
  await witness.nova.post('/servers', {
    server: { name: 'web', imageRef: id, flavorRef: await witness.flavorId('m1.tiny'), networks: 'none' },
  })

  const edit = {
    name: 'silver',
    visibility: 'community',
    minDiskGb: 1,
    hidden: true,
    protected: false,
    tags: ['c', 'b'],
    properties: { os_distro: 'ubuntu' },
  }
  await sextant.change(update('image', id, { ...edit, minRamMb: null }))
  expect(await live()).toMatchObject({
    name: 'silver',
    os_hidden: true,
    min_disk: 1,
    min_ram: 0,
    os_distro: 'ubuntu',
  })
  expect(await live()).not.toHaveProperty(['a/b'])
  await expectSettled(sextant, 'image', id, edit)
  await expectAdoptable(sextant, 'image', id)
  const { items } = await sextant.list('image')
  expect(items.filter(({ foreign }) => !foreign)).toMatchObject([{ id, hidden: true }])

  const plan = await sextant.plan(remove('image', id))
  expect(only(plan.changes).warnings.join()).toContain(': web.')
  await sextant.apply(plan)
  expect(await witness.glance.find(`/images/${id}`)).toBeUndefined()
})
