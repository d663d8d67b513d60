/** On an older or newer Nova, all that it supports works, and the rest is refused with the reason. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { furnish, INSTANCE, PUBLIC_KEY } from './test/openstack.ts'

const BLANK = { sourceType: 'blank', volumeSize: 1 }

/** Inputs that need a microversion: the kind, the path, the least minor version, and a use. */
const GATED = [
  [
    'instance',
    'blockDevices.multiattach',
    60,
    {
      ...INSTANCE,
      blockDevices: [{ sourceType: 'volume', uuid: 'shared', bootIndex: -1, multiattach: true }],
    },
  ],
  [
    'instance',
    'blockDevices.volumeType',
    67,
    { ...INSTANCE, blockDevices: [{ ...BLANK, volumeType: 'multiattach' }] },
  ],
  ['serverGroup', 'rules', 64, { name: 'two', policies: 'anti-affinity', rules: { maxServerPerHost: 2 } }],
  ['volumeAttach', 'multiattach', 60, { instanceId: 'host', volumeId: 'shared', multiattach: true }],
]

describe.each([38, 60, 104])('Nova 2.%i', (minor) => {
  let app, ids, host
  const server = async (id) => (await app.openstack.nova(`/servers/${id}`)).server

  beforeAll(async () => {
    app = await startConsole({ novaMaxVersion: `2.${minor}` })
    ids = await furnish(app)
    host = await app.create('instance', { ...INSTANCE, name: 'host' })
  })
  afterAll(() => app.close())

  async function liveAndDie(kind, inputs, edit) {
    let id = await app.create(kind, inputs)
    await app.expectSettled(kind, id, inputs)
    expect((await app.send(`/resources/${kind}?id=${encodeURIComponent(id)}`)).items).toMatchObject([{ id }])
    if (edit) {
      id = await app.update(kind, id, edit)
      await app.expectSettled(kind, id, { ...inputs, ...edit })
    }
    await app.remove(kind, id)
  }

  test.each([
    [
      'instance',
      {
        ...INSTANCE,
        tags: ['a'],
        metadata: { a: '1' },
        keyPair: 'laptop',
        userData: 'x',
        blockDevices: [BLANK],
      },
      { name: 'new', tags: ['b'], flavorName: 'm1.small', imageName: 'fedora-coreos', powerState: 'shutoff' },
    ],
    [
      'instance',
      { ...INSTANCE, tags: ['a'], personalities: [{ file: '/a', content: 'a' }] },
      { personalities: [{ file: '/b', content: 'b' }] },
    ],
    ['instance', { ...INSTANCE, networks: undefined, networkMode: 'none' }, { configDrive: true }],
    [
      'flavor',
      { name: 'own', vcpus: 1, ram: 64, disk: 1, swap: 0, rxTxFactor: 2, extraSpecs: { a: '1' } },
      { extraSpecs: { b: '2' } },
    ],
    ['keypair', { name: 'desk', publicKey: PUBLIC_KEY }, { name: 'desk 2' }],
    ['serverGroup', { name: 'near', policies: 'soft-affinity' }, { policies: 'anti-affinity' }],
    [
      'quotaSet',
      { projectId: 'other', cores: 41, injectedFiles: 7, fixedIps: 9, floatingIps: 3 },
      { cores: 42 },
    ],
    ['interfaceAttach', { instanceId: 'host', networkId: 'back' }, { fixedIp: '10.41.0.200' }],
    ['volumeAttach', { instanceId: 'host', volumeId: 'data' }, { volumeId: 'bootable' }],
  ])('makes, lists, edits and deletes: %s (%#)', liveAndDie)

  test.each(GATED)(
    '%s.%s works from 2.%i, and is disabled before',
    async (kind: string, path: string, least: number, inputs) => {
      const { unsupported } = await app.send(`/support/${kind}`)
      if (minor >= least) {
        expect(unsupported[path]).toBeUndefined()
        return liveAndDie(kind, inputs)
      }
      expect(unsupported[path]).toContain(`2.${least}`)
      const problem = await app.plan({ action: 'create', kind, inputs })
      expect(problem.status).toBe(422)
      expect(JSON.stringify(problem)).toContain(`2.${least}`)
    },
  )

  test.each([
    ['keyPair', 54, 'laptop', { key_name: 'laptop' }],
    ['userData', 57, 'new', { 'OS-EXT-SRV-ATTR:user_data': btoa('new') }],
  ])(
    'a new %s is a rebuild from 2.%i, and before that an offer to replace',
    async (input, least, value, wire) => {
      const id = await app.create('instance', INSTANCE)
      const inputs = { [input]: value }
      const planned = await app.plan({ action: 'update', kind: 'instance', id, inputs })
      const replace = minor < least
      expect(planned).toMatchObject(
        replace
          ? { code: 'needsReplace', detail: expect.stringContaining(`2.${least}`) }
          : { changes: [{ effect: 'rebuild' }] },
      )
      const after = await app.update('instance', id, inputs, { replace })
      expect(after !== id).toBe(replace)
      expect(await server(after)).toMatchObject(wire)
    },
  )

  test('a boot volume gets a new image from 2.93, and before that an offer to replace', async () => {
    const blockDevices = [{ sourceType: 'image', volumeSize: 2, deleteOnTermination: true }]
    const id = await app.create('instance', { ...INSTANCE, blockDevices })
    const inputs = { imageName: 'fedora-coreos' }
    const replace = minor < 93
    expect(await app.plan({ action: 'update', kind: 'instance', id, inputs })).toMatchObject(
      replace
        ? { code: 'needsReplace' }
        : { changes: [{ effect: 'rebuild', losses: [expect.stringMatching(/volume/)] }] },
    )
    const after = await app.update('instance', id, inputs, { replace })
    const [root] = (await server(after))['os-extended-volumes:volumes_attached']
    expect((await app.openstack.cinder(`/volumes/${root.id}`)).volume.volume_image_metadata.image_id).toBe(
      ids.coreos,
    )
    await app.expectSettled('instance', after, inputs)
  })

  test('a key pair’s name may hold @ and . from 2.92', async () => {
    const inputs = { name: 'me@home.example', publicKey: PUBLIC_KEY }
    if (minor >= 92) return liveAndDie('keypair', inputs)
    expect(await app.plan({ action: 'create', kind: 'keypair', inputs })).toMatchObject({
      errors: [{ path: 'changes.0.inputs.name' }],
    })
  })

  test('runs the actions, and tells whether an instance is locked', async () => {
    for (const action of ['pause', 'unpause', 'shelve', 'unshelve', 'rescue', 'unrescue', 'lock'])
      await app.act(host, action)
    expect((await app.read('instance', host)).outputs).toMatchObject({ locked: true, vcpus: 1, ram: 512 })
    await app.act(host, 'unlock')
    await app.act(host, 'snapshot', { name: 'copy' })
    expect((await app.openstack.glance('/images?name=copy')).images).toMatchObject([{ status: 'active' }])
    expect(await app.send(`/resources/instance/${host}/console`, {})).toEqual({
      url: expect.stringMatching(/^http/),
    })
    expect(await app.send(`/resources/instance/${host}/console-log`)).toEqual({
      output: expect.stringMatching(/\w/),
    })
    expect((await app.send(`/resources/instance/${host}/action-log`)).items.at(-1)).toMatchObject({
      action: 'create',
    })
  })
})
