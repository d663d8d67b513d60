/** What plans with ports and volumes refuse, and the order of their steps. */
import { afterAll, expect, onTestFinished, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { furnish, INSTANCE } from './test/openstack.ts'

const app = await startConsole()
const ids = await furnish(app)
afterAll(() => app.close())

const protect = (id, value) => app.send(`/resources/port/${id}/protection`, { protected: value }, 'PUT')

test('a protected port is not lost with its interface, and one that outlasts it is no obstacle', async () => {
  const kind = 'instance'
  const id = await app.create(kind, { ...INSTANCE, networks: [{ name: 'back' }, { port: ids.port }] })
  const { ports } = await app.openstack.neutron(`/ports?device_id=${id}`)
  const own = ports.find((port) => port.id !== ids.port).id
  await protect(own, true)
  await protect(ids.port, true)
  for (const change of [
    { action: 'delete', kind, id },
    { action: 'update', kind, id, inputs: {}, replace: true },
    { action: 'update', kind, id, inputs: { networks: [{ port: ids.port }] } },
    { action: 'delete', kind: 'interfaceAttach', id: `${id}/${own}` },
  ])
    expect(await app.plan(change)).toMatchObject({ code: 'protected', detail: expect.stringContaining(own) })

  await protect(own, false)
  await app.remove(kind, id)
  expect(await app.read('port', ids.port)).toMatchObject({ protected: true })
})

test('a new volume’s snapshot waits until the volume is attached', async () => {
  const volumeId = { $ref: 'disk' }
  const { steps } = await app.plan(
    { key: 'snapshot', action: 'create', kind: 'snapshot', inputs: { volumeId } },
    {
      key: 'link',
      action: 'create',
      kind: 'volumeAttach',
      inputs: { volumeId, instanceId: { $ref: 'web' } },
    },
    { key: 'disk', action: 'create', kind: 'volume', inputs: { size: 1 } },
    { key: 'web', action: 'create', kind: 'instance', inputs: INSTANCE },
  )
  expect(steps.slice(-2).map(({ key }) => key)).toEqual(['link', 'snapshot'])
})

test('a cloud without Cinder refuses a volume as it is planned', async () => {
  const bare = await startConsole({ without: ['volumev3'] })
  onTestFinished(() => bare.close())
  expect(await bare.plan({ action: 'create', kind: 'volume', inputs: { size: 1 } })).toMatchObject({
    detail: expect.stringContaining('offers no Cinder'),
  })
})
