import { planSchema } from '@sextant/resources'

import { adopt, forget, NO_CHANGE, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { replyOf, type Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

const planAt = (sextant: Sextant, path: string, body = {}) =>
  replyOf(sextant.post(path, body), planSchema, 201)

test('adopts whatever was made without it, and takes its own export as no change', async ({
  sextant,
  witness,
  project,
}) => {
  const { nova, neutron } = witness
  const back = await witness.createNetwork('back', '10.31.0.0/24')
  const port = await neutron.create('/ports', 'port', { network_id: back.networkId })
  const cirros = only((await sextant.list('image', { id: 'cirros' })).items).id
  const disk = {
    boot_index: 0,
    source_type: 'image',
    destination_type: 'volume',
    uuid: cirros,
    volume_size: 1,
    delete_on_termination: true,
  }
  const [wired, shelved] = await Promise.all([
    witness.bootServer('wired', {
      imageRef: '',
      block_device_mapping_v2: [disk],
      networks: [{ uuid: project.networkId }, { port: port.id }],
      metadata: { note: '${not} a reference' },
    }),
    witness.bootServer('shelved'),
  ])
  await nova.post(`/servers/${shelved.id}/action`, { shelve: null })
  await expect
    .poll(async () => (await witness.server(shelved.id)).status, { timeout: 60_000 })
    .toBe('SHELVED_OFFLOADED')

  const adoption = await planAt(sextant, '/adoption')
  expect(adoption.changes.filter(({ kind }) => kind.endsWith('Attach'))).toEqual([])
  await sextant.apply(adoption)
  for (const { id } of [wired, shelved]) {
    const { inputs, tracked } = await sextant.read('instance', id)
    expect(tracked).toBe(true)
    expect(await sextant.plan(update('instance', id, inputs))).toMatchObject(NO_CHANGE)
  }
  expect(await sextant.drift()).toEqual([])

  const source = await (await sextant.get('/export?format=pulumi-yaml')).text()
  const { changes } = await planAt(sextant, '/programs', { source })
  expect(changes.map(({ effect }) => effect)).toEqual(adoption.changes.map(() => 'none'))

  const pasted = await sextant.change(adopt('interfaceAttach', `${wired.id}/${port.id}`.toUpperCase()))
  await sextant.change(forget('interfaceAttach', only(pasted.results).id))
})

test('applies a program, restores what drifted, and follows the program’s edits', async ({
  sextant,
  witness,
}) => {
  const program = (port: number, server = true) => `name: shop
resources:
  wall:
    type: openstack:networking:SecGroup
    properties: {deleteDefaultRules: true}
  door:
    type: openstack:networking:SecGroupRule
    properties: {securityGroupId: '\${wall.id}', direction: ingress, protocol: tcp, portRangeMin: ${port}, portRangeMax: ${port}}
${
  server
    ? `  web:
    type: openstack:compute:Instance
    properties:
      imageName: cirros
      flavorId: \${flavor.id}
      networks: [{name: private}]
      securityGroups: ['\${wall.name}']
      metadata: {wall: 'group \${wall.id}'}
variables:
  flavor: {'fn::openstack:compute:getFlavor': {name: m1.tiny}}`
    : ''
}`
  const plan = (source: string) => planAt(sextant, '/programs', { source })
  const made = await sextant.apply(await plan(program(443)))
  const [wall = '', web = ''] = ['wall', 'web'].map(
    (name) => made.results.find(({ key }) => key === name)?.id,
  )
  const rules = () =>
    witness.neutron.list(`/security-group-rules?security_group_id=${wall}`, 'security_group_rules')
  expect(await rules()).toMatchObject([{ port_range_min: 443 }])
  expect(await witness.server(web)).toMatchObject({ name: 'web', metadata: { wall: `group ${wall}` } })
  expect(await plan(program(443))).toMatchObject({
    changes: [{ effect: 'none' }, { effect: 'none' }],
    steps: [],
  })

  await witness.neutron.delete(`/security-group-rules/${only(await rules()).id}`)
  await witness.nova.put(`/servers/${web}`, { server: { name: 'theirs' } })
  await sextant.apply(
    await planAt(sextant, '/drift/restore', { items: [{ kind: 'securityGroup', id: wall }] }),
  )
  await sextant.apply(await planAt(sextant, '/drift/accept', { items: [{ kind: 'instance', id: web }] }))
  expect(await sextant.drift()).toEqual([])
  expect(await rules()).toMatchObject([{ port_range_min: 443 }])

  const edit = await plan(program(8443, false))
  expect(edit.changes).toMatchObject([
    { effect: 'inPlace' },
    { key: 'web', effect: 'delete', destructive: true },
  ])
  await sextant.apply(edit)
  expect(await witness.servers()).toEqual([])
  await sextant.apply(await planAt(sextant, `/operations/${made.id}/revert`, { key: 'wall' }))
  expect(await rules()).toMatchObject([{ port_range_min: 443 }])
})
