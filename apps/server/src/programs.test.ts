import { afterAll, expect, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { furnish, INSTANCE, PUBLIC_KEY } from './test/openstack.ts'

const app = await startConsole()
afterAll(() => app.close())
const ids = await furnish(app)
const { nova, neutron } = app.openstack

/** JSON is YAML too. */
const plan = (name, resources, more) =>
  app.send('/programs', { source: JSON.stringify({ name, resources }, null, 2), ...more })
const apply = async (...program) => app.carryOut(await plan(...program))
async function effects(...program) {
  const planned = await plan(...program)
  return planned.changes
    ? Object.fromEntries(planned.changes.map(({ key, effect }) => [key, effect]))
    : planned
}
const entry = (type) => (properties, options) => ({ type: `openstack:${type}`, properties, options })
const [group, rule] = [entry('networking:SecGroup'), entry('networking:SecGroupRule')]
const instance = (properties, options) => entry('compute:Instance')({ ...INSTANCE, ...properties }, options)

test('fills in outputs that exist only once an earlier change is done, and follows them', async () => {
  const program = (db) => ({
    wall: group({}),
    fromDb: rule({ securityGroupId: '${wall.id}', protocol: 'tcp', remoteIpPrefix: '${db.accessIpV4}/32' }),
    web: instance({ metadata: { db: 'pg://${db.accessIpV4}' }, securityGroups: ['${wall.name}'] }),
    db: instance({ name: 'db', ...db }),
  })
  const expectWired = async ({ wall, web, db }) => {
    const address = (await app.read('instance', db)).outputs.accessIpV4
    expect((await nova(`/servers/${web}`)).server.metadata).toEqual({ db: `pg://${address}` })
    expect((await app.read('securityGroup', wall)).inputs.rules).toMatchObject([{ cidr: `${address}/32` }])
  }
  await expectWired(await apply('late', program()))
  expect(await effects('late', program())).toEqual({ wall: 'none', web: 'none', db: 'none' })
  expect(await effects('late', program({ tags: ['x'] }))).toEqual({
    wall: 'none',
    web: 'none',
    db: 'inPlace',
  })
  await expectWired(await apply('late', program({ networks: [{ name: 'back' }] })))
  await expectWired(await apply('late', program({ configDrive: true })))
  expect(await effects('late', program({ configDrive: true }))).toEqual({
    wall: 'none',
    web: 'none',
    db: 'none',
  })
  await apply('late', {})
  expect((await app.send('/tracked')).items.filter(({ programs }) => programs.includes('late'))).toEqual([])
})

test('an output that turns out to need a rebuild stops the change', async () => {
  const program = (name) => ({
    db: instance({ networks: [{ name }] }),
    web: instance({ userData: '${db.accessIpV4}' }),
  })
  const { web } = await apply('harm', program('front'))
  const { error } = await app.finish(await app.apply(await plan('harm', program('back'))))
  expect(error).toMatchObject({ code: 'planStale' })
  expect(await plan('harm', program('back'))).toMatchObject({
    changes: [{ effect: 'none' }, { id: web, destructive: true }],
  })
})

test('a property that is taken out is reset, protection included', async () => {
  const { web } = await apply('reset', { web: instance({ tags: ['a'] }, { protect: true }) })
  expect(await app.read('instance', web)).toMatchObject({ protected: true })
  expect(await plan('reset', {})).toMatchObject({ code: 'protected' })
  await apply('reset', { web: instance({}) })
  expect(await app.read('instance', web)).toMatchObject({ protected: false, outputs: { allTags: [] } })
})

test('a stack parameter that is taken out goes back to its default', async () => {
  const Bin =
    'heat_template_version: rocky\nparameters: {size: {type: number, default: 1}, tier: {type: string}}'
  const program = (parameters) => ({
    app: entry('orchestration:StackV1')({ templateOpts: { Bin }, parameters }),
  })
  await apply('stack', program({ size: 5, tier: 'a' }))
  const made = await apply('stack', program({ tier: 'a' }))
  expect((await app.read('stack', made.app)).outputs.allParameters).toMatchObject({ size: '1', tier: 'a' })
  expect(await effects('stack', program({ tier: 'a' }))).toEqual({ app: 'none' })
})

test('makes again what was deleted outside, and never makes anything twice', async () => {
  const program = { wall: group({}) }
  const [first, second] = [await plan('twice', program), await plan('twice', program)]
  const { wall } = await app.carryOut(first)
  expect(await app.apply(second)).toMatchObject({ code: 'planStale' })
  await neutron(`/security-groups/${wall}`, undefined, 'DELETE')
  expect((await apply('twice', program)).wall).not.toBe(wall)
  expect(await effects('twice', program)).toEqual({ wall: 'none' })
  expect((await app.send('/drift')).items).toEqual([])
})

test('deletes nothing that it only borrows, that another program lists, or without a name', async () => {
  const ssh = rule({ securityGroupId: ids.firewall, protocol: 'tcp', portRangeMin: 22, portRangeMax: 22 })
  const { wall } = await apply('one', { ssh, wall: group({}) })
  expect((await app.read('securityGroup', ids.firewall)).outputs.ruleCount).toBe(3)
  await apply('two', { same: group({}, { import: wall }) })
  await apply('one', {})
  expect((await app.read('securityGroup', ids.firewall)).outputs.ruleCount).toBe(2)
  expect(await effects('two', {})).toEqual({ same: 'delete' })

  await apply(undefined, { stray: group({}) })
  expect(await plan(undefined, {})).toMatchObject({
    changes: [],
    warnings: [expect.stringContaining('no name')],
  })
})

test('groups that trust each other are whole after a second time, and other circles are refused', async () => {
  const trusts = (a, b) => rule({ securityGroupId: `\${${a}.id}`, remoteGroupId: `\${${b}.id}` })
  const program = { a: group({}), b: group({}), ab: trusts('a', 'b'), ba: trusts('b', 'a') }
  expect((await plan('circle', program)).warnings).toEqual([expect.stringContaining('again')])
  await apply('circle', program)
  const { a, b } = await apply('circle', program)
  expect((await app.read('securityGroup', b)).inputs.rules).toMatchObject([{ fromGroupId: a }])
  expect(await effects('circle', program)).toEqual({ a: 'none', b: 'none' })
  const waiting = { a: group({}, { dependsOn: ['${b}'] }), b: group({}, { dependsOn: ['${a}'] }) }
  expect(await plan('knot', waiting)).toMatchObject({
    errors: [{ message: 'b and a each wait for the other.' }],
  })
})

test('what the cloud objects to is named with its line', async () => {
  const source = `resources:
  web:
    type: openstack:compute:Instance
    properties:
      imageName: cirros
      flavorName: m9.colossal
      networks:
        - name: nowhere
`
  expect((await app.send('/programs', { source })).errors).toMatchObject([
    { path: 'resources.web.flavorName', line: 6 },
    { path: 'resources.web.networks.0.name', line: 8 },
  ])
  expect((await plan('lost', { web: instance({}, { import: crypto.randomUUID() }) })).errors).toMatchObject([
    { path: 'resources.web.options.import' },
  ])
})

test('nothing happens to an instance when its key pair is only protected, or made again', async () => {
  const program = (options) => ({
    key: entry('compute:Keypair')({ publicKey: PUBLIC_KEY }, options),
    web: instance({ keyPair: '${key.name}' }),
  })
  await apply('keys', program())
  expect(await effects('keys', program({ protect: true }))).toEqual({ key: 'local', web: 'none' })
  await nova('/os-keypairs/key', undefined, 'DELETE')
  expect(await effects('keys', program())).toEqual({ key: 'create', web: 'none' })
})

test('warns of a secret that goes where others can read it', async () => {
  const resources = { web: instance({ adminPass: '${root}', metadata: { token: 'is ${token}' } }) }
  const source = JSON.stringify({
    name: 'leak',
    config: { root: { secret: true }, token: { secret: true } },
    resources,
  })
  expect((await app.send('/programs', { source, config: { root: 'p"1', token: 't"2' } })).warnings).toEqual([
    expect.stringMatching(/^The secret token goes into metadata of web/),
  ])
})

test('what a program deleted is that program’s again when it is brought back', async () => {
  const { wall } = await apply('back', { wall: group({ name: 'returning' }) })
  const [made] = (await app.send(`/operations?kind=securityGroup&resourceId=${wall}`)).items
  await apply('back', {})
  await app.carryOut(await app.send(`/operations/${made.id}/revert`, {}))
  expect(await effects('back', { wall: group({ name: 'returning' }) })).toEqual({ wall: 'none' })
})
