import { afterAll, expect, test } from 'vitest'
import { parse } from 'yaml'

import { startConsole } from './test/console.ts'
import { answer } from './test/fault-proxy.ts'
import { furnish, INSTANCE } from './test/openstack.ts'

const app = await startConsole({ project: 'demo' })
afterAll(() => app.close())
await furnish(app)
const { nova, neutron } = app.openstack

const driftOf = async (kind, id) => (await app.send(`/drift?kind=${kind}&id=${id}`)).items
const history = async (kind, id) => (await app.send(`/operations?kind=${kind}&resourceId=${id}`)).items
const revert = ({ id }) => app.send(`/operations/${id}/revert`, {})

test('a whole project is adopted in one step, and its export reads back as no change', async () => {
  const adoption = await app.send('/adoption', {})
  const kinds = new Set(adoption.changes.map(({ kind }) => kind))
  expect([...kinds]).toEqual(
    expect.arrayContaining(['instance', 'cluster', 'stack', 'securityGroup', 'floatingIpAssociate']),
  )
  expect(adoption.warnings).toEqual([expect.stringContaining('stacks and clusters')])
  expect(adoption.changes.filter(({ name }) => name.startsWith('search-'))).toEqual([])
  const sent = app.record()
  await app.carryOut(adoption)
  expect(await app.send('/adoption', {})).toMatchObject({ changes: [] })
  expect(await app.send('/drift')).toEqual({ items: [], checked: adoption.changes.length })

  const source = await app.send('/export?format=pulumi-yaml')
  const again = await app.send('/programs', { source })
  expect(again.changes?.filter(({ effect }) => effect !== 'none') ?? again).toEqual([])
  expect(again.changes).toHaveLength(adoption.changes.filter(({ kind }) => kind !== 'snapshot').length)
  await app.carryOut(again)
  expect((await app.send('/tracked')).items[0].programs).toEqual([parse(source).name])
  const adopted = (await app.send('/operations?q=adopt')).items[0]
  const back = await revert(adopted)
  expect([back.warnings, back.changes.flatMap(({ fields }) => fields)]).toEqual([[], []])
  expect(sent()).toEqual([])
})

test('a gateway that answers 404 for a service that is down does not make anything missing', async () => {
  const id = await app.create('securityGroup', { name: 'steady' })
  app.proxy.inject(new RegExp(id), answer(404))
  app.proxy.inject(/GET .*security-groups$/, answer(404))
  expect(await driftOf('securityGroup', id)).toMatchObject([{ state: 'unknown', reason: expect.any(String) }])
  expect(await driftOf('securityGroup', id)).toEqual([])
})

test('each drifted field can be answered on its own, and an emptied one can be accepted', async () => {
  const id = await app.create('securityGroup', { name: 'ours', description: 'Kept' })
  await neutron(`/security-groups/${id}`, { security_group: { name: 'theirs', description: '' } }, 'PUT')
  const items = (...fields) => ({ items: [{ kind: 'securityGroup', id, fields }] })
  await app.carryOut(await app.send('/drift/accept', items('description')))
  expect(await driftOf('securityGroup', id)).toMatchObject([
    { fields: [{ path: 'name', from: 'ours', to: 'theirs' }] },
  ])
  await app.carryOut(await app.send('/drift/restore', items('name')))
  expect((await neutron(`/security-groups/${id}`)).security_group).toMatchObject({
    name: 'ours',
    description: '',
  })
  expect(await app.send('/drift/restore', items('name'))).toMatchObject({
    changes: [],
    warnings: [expect.any(String)],
  })
})

test('a restored instance gets its secrets, lock and links back, once', async () => {
  const id = await app.create('instance', { ...INSTANCE, adminPass: 'open sesame' })
  const link = await app.create('volumeAttach', { instanceId: id, volumeId: 'data' })
  await app.send(`/resources/instance/${id}/protection`, { protected: true }, 'PUT')
  await nova(`/servers/${id}`, undefined, 'DELETE')
  await expect.poll(() => driftOf('volumeAttach', link)).toMatchObject([{ state: 'missing' }])

  const choice = { items: [{ kind: 'instance', id }] }
  expect(await app.send('/drift/accept', choice)).toMatchObject({ code: 'protected' })
  const [plan, rival] = [await app.send('/drift/restore', choice), await app.send('/drift/restore', choice)]
  expect(JSON.stringify(plan) + (await app.send(`/plans/${plan.id}/code?format=pulumi-yaml`))).not.toContain(
    'sesame',
  )
  const sent = app.record()
  const made = await app.carryOut(plan)
  expect(sent()[0].body.server.adminPass).toBe('open sesame')
  expect(await app.read('instance', made[0])).toMatchObject({
    protected: true,
    outputs: { volumes: [expect.any(String)] },
  })
  expect((await app.send('/drift')).items).toEqual([])
  expect(await app.apply(rival)).toMatchObject({ code: 'planStale' })
})

test('what cannot be made again is left out of a restore, with the reason', async () => {
  const { server } = await nova('/servers', {
    server: {
      name: 'partial',
      flavorRef: '1',
      imageRef: (await app.send('/resources/image?q=cirros')).items[0].id,
      networks: 'none',
    },
  })
  await app.update('instance', server.id, { metadata: { a: 'b' } })
  const group = await app.create('securityGroup', { name: 'whole' })
  await nova(`/servers/${server.id}`, undefined, 'DELETE')
  await neutron(`/security-groups/${group}`, undefined, 'DELETE')
  await expect.poll(() => driftOf('instance', server.id)).toMatchObject([{ state: 'missing' }])
  const { items } = await app.send('/drift')
  const choice = { items: items.map(({ kind, id }) => ({ kind, id })) }
  expect(await app.send('/drift/restore', choice)).toMatchObject({
    changes: [{ name: 'whole', effect: 'create' }],
    warnings: [expect.stringMatching(/^partial is left out/)],
  })
  await app.carryOut(await app.send('/drift/accept', choice))
  expect((await app.send('/drift')).items).toEqual([])
})

test('going back undoes later changes, through a replacement and a deletion', async () => {
  const first = await app.create('instance', {
    ...INSTANCE,
    name: 'v1',
    metadata: { a: '1' },
    adminPass: 'first',
  })
  const [created] = await history('instance', first)
  await app.update('instance', first, { name: 'v2', tags: ['new'], metadata: { b: '2' }, adminPass: 'later' })
  const second = await app.update('instance', first, { configDrive: true })

  const plan = await revert(created)
  expect(plan).toMatchObject({
    changes: [{ id: second, effect: 'replace' }],
    warnings: [expect.stringContaining('adminPass')],
  })
  const v1 = { name: 'v1', metadata: { a: '1' }, tags: [], config_drive: '' }
  const third = (await app.carryOut(plan))[0]
  expect((await nova(`/servers/${third}`)).server).toMatchObject(v1)
  expect(await revert(created)).toMatchObject({ changes: [{ effect: 'none' }] })

  await app.remove('instance', third)
  expect((await revert(created)).warnings.join()).toContain('without: its data, adminPass')
  expect((await nova(`/servers/${(await app.carryOut(await revert(created)))[0]}`)).server).toMatchObject(v1)
})

test('going back resets a stack’s later parameters, and keeps its hidden ones', async () => {
  const Bin =
    'heat_template_version: rocky\nparameters: {n: {type: number, default: 1}, pw: {type: string, hidden: true}}'
  const id = await app.create('stack', { name: 'past', templateOpts: { Bin }, parameters: { pw: 'hush' } })
  const [created] = await history('stack', id)
  await app.update('stack', id, { parameters: { n: 2 } })
  const plan = await revert(created)
  expect(plan.warnings).toEqual([])
  await app.carryOut(plan)
  expect((await app.read('stack', id)).outputs.allParameters).toMatchObject({ n: '1', pw: { $secret: true } })
})

test('going back to an adoption does not bring back the drift that was undone since', async () => {
  const { id } = (await neutron('/security-groups', { security_group: { name: 'found' } })).security_group
  await app.carryOut(await app.plan({ action: 'adopt', kind: 'securityGroup', id }))
  const [adoption] = await history('securityGroup', id)
  await neutron(`/security-groups/${id}`, { security_group: { name: 'drifted' } }, 'PUT')
  await app.carryOut(await app.send('/drift/restore', { items: [{ kind: 'securityGroup', id }] }))
  expect(await revert(adoption)).toMatchObject({ changes: [{ effect: 'none' }] })
})

test('activity is filtered, paged and exported with formulas as text', async () => {
  for (const name of ['=1+1', '@odd; =2', 'a "plain" one'])
    await app.create('securityGroup', { name: `${name} sheet` })
  const page = await app.send('/operations?q=SHEET+create&author=Admin&status=succeeded&limit=2')
  const rest = await app.send(`/operations?q=sheet&cursor=${page.nextCursor}`)
  expect([page.items.length, rest.items.length, rest.nextCursor]).toEqual([2, 1, null])
  const day = page.items[0].createdAt.slice(0, 10)
  expect((await app.send(`/operations?q=plain+sheet&since=${day}&until=${day}`)).items).toHaveLength(1)
  expect((await app.send('/operations?until=2001-01-01')).items).toEqual([])

  const csv = await app.send('/activity?format=csv&q=sheet')
  for (const cell of [
    '"\'=1+1 sheet"',
    '"\'@odd; =2 sheet"',
    '"a ""plain"" one sheet"',
    page.items[0].steps[0].requestId,
  ])
    expect(csv).toContain(cell)
  expect(await app.send('/activity?format=json&q=sheet')).toEqual([...page.items, ...rest.items])
})
