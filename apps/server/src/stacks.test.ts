/** What becomes of a stack's values and secrets as it is changed, here and elsewhere. */
import { afterAll, expect, test } from 'vitest'

import { eventually, startConsole } from './test/console.ts'

const app = await startConsole({ project: 'demo' })
afterAll(() => app.close())

const { heat } = app.openstack
const Bin = `heat_template_version: 2021-04-16
parameters:
  pw: { type: string, hidden: true, default: none }
  x: { type: string, default: none }
  j: { type: json, default: {} }
outputs:
  all: { value: [{ get_param: pw }, { get_param: x }] }
  j: { value: { get_param: j } }
`
const SECRET = { $secret: true }
const update = (id, inputs, more) => ({ action: 'update', kind: 'stack', id, inputs, ...more })
const environment = (text) => ({ environmentOpts: { Bin: text } })
const make = (name, inputs) => app.create('stack', { name, templateOpts: { Bin }, ...inputs })
const outputOf = async (id, key = 'all') =>
  (await app.read('stack', id)).outputs.outputs.find((each) => each.outputKey === key).outputValue
const settled = (id) =>
  eventually(async () => expect((await app.read('stack', id)).status).toMatch(/_COMPLETE$/))

async function patchElsewhere(name, id, body) {
  await heat(`/stacks/${name}/${id}`, body, 'PATCH')
  await settled(id)
}

test('a hidden value outlives its environment, and a new environment’s is used', async () => {
  const id = await make('outlives', environment('parameters: { pw: one, x: a }'))
  await patchElsewhere('outlives', id, { environment: { parameter_defaults: { z: 1 } } })
  await app.update('stack', id, environment('parameters: { pw: two, x: a }\nparameter_defaults: { z: 1 }'))
  expect(await outputOf(id)).toEqual(['two', 'a'])

  const emptier = environment('parameter_defaults: { z: 1 }')
  expect((await app.plan(update(id, emptier))).changes[0].warnings).toEqual([
    expect.stringContaining('no longer gives x'),
  ])
  await app.update('stack', id, emptier)
  expect(await outputOf(id)).toEqual(['two', 'none'])
  expect((await app.read('stack', id)).inputs.parameters).toEqual({ pw: SECRET })
})

test('a change elsewhere to what the environment gives is drift, and the same inputs undo it', async () => {
  const inputs = environment('parameters: { x: a }')
  const id = await make('drifts', inputs)
  await patchElsewhere('drifts', id, { parameters: { x: 'b' } })
  expect((await app.send('/drift')).items).toMatchObject([
    { id, fields: [{ path: 'parameters', to: { x: 'b' } }] },
  ])
  await app.update('stack', id, inputs)
  expect(await outputOf(id)).toEqual(['none', 'a'])
  await app.expectSettled('stack', id, inputs)
})

test('a hidden value that is sent from memory is warned of, and reapply sends it on purpose', async () => {
  const id = await make('memory', {
    parameters: { pw: 'old' },
    ...environment('parameter_defaults: { q: 1, r: 2 }'),
  })
  await patchElsewhere('memory', id, { parameters: { pw: 'rotated' } })
  const { changes } = await app.plan(update(id, environment('parameter_defaults: { q: 1 }')))
  expect(changes[0].warnings).toEqual([expect.stringContaining('For pw that is the value last given')])
  expect((await app.plan(update(id, { parameters: { pw: 'new', x: 'b' } }))).changes[0].fields).toMatchObject(
    [{ from: { x: 'none' }, to: { pw: SECRET }, changedSecrets: ['pw'] }],
  )
  await app.update('stack', id, { parameters: { x: 'b' } })
  expect(await outputOf(id)).toEqual(['rotated', 'b'])
  await app.update('stack', id, {}, { options: { reapply: true } })
  expect(await outputOf(id)).toEqual(['old', 'b'])
})

test('a stack made elsewhere keeps its CRLF files, and is not copied without its hidden defaults', async () => {
  const template = `${Bin}resources:\n  key: { type: OS::Heat::RandomString, properties: { salt: { get_file: salt } } }\n`
  const body = {
    stack_name: 'theirs',
    template,
    files: { salt: 'a\r\n' },
    environment: { parameter_defaults: { pw: 'p' } },
  }
  const { id } = (await heat('/stacks', body)).stack
  await settled(id)
  const { templateOpts } = (await app.read('stack', id)).inputs
  const edit = { templateOpts: { ...templateOpts, Bin: `${templateOpts.Bin}description: Mine.\n` } }
  expect((await app.plan(update(id, edit))).changes).toMatchObject([{ destructive: false, parts: [] }])
  await app.update('stack', id, edit)
  await app.expectSettled('stack', id, edit)
  expect(await app.plan(update(id, { name: 'copy' }))).toMatchObject({
    errors: [
      { path: 'changes.0.inputs.environmentOpts', message: expect.stringContaining('parameter_defaults') },
    ],
  })
})

test('an environment that is not in use is secret all the same, and is pointed out', async () => {
  const Files = { 'prod.yaml': 'parameters: { pw: hush }' }
  const create = (inputs) =>
    app.plan({ action: 'create', kind: 'stack', inputs: { name: 'idle', ...inputs } })
  const plan = await create({ templateOpts: { Bin }, environmentOpts: { Files } })
  expect(plan.changes[0].warnings).toEqual([expect.stringContaining('prod.yaml is not used')])
  expect(JSON.stringify(plan)).not.toContain('hush')
  expect(await create({ templateOpts: { Bin, Files } })).toMatchObject({ code: 'invalid' })
})

test('a null inside JSON is a value, and in place of one is refused', async () => {
  const id = await make('nulls', { parameters: { j: { a: null } } })
  expect(await outputOf(id, 'j')).toEqual({ a: null })
  expect(await app.plan(update(id, { parameters: { x: null } }))).toMatchObject({
    detail: expect.stringContaining('$default'),
  })
})

test('Magnum’s stack is read-only, and its cluster leads to it', async () => {
  const [stack] = (await app.send('/resources/stack')).items.filter((each) => each.managedBy)
  expect(stack.managedBy).toMatchObject({ kind: 'cluster', name: 'analytics' })
  expect(await app.send(`/resources/cluster/${stack.managedBy.id}/overview`)).toMatchObject({
    stack: { id: stack.id },
  })
  const refusals = await Promise.all([
    app.plan(update(stack.id, { tags: ['mine'] })),
    app.plan({ action: 'delete', kind: 'stack', id: stack.id }),
    app.send(`/resources/stack/${stack.id}/actions/suspend`, {}),
  ])
  for (const refusal of refusals) expect(refusal).toMatchObject({ code: 'forbidden' })
  expect(
    await app.plan({ action: 'update', kind: 'cluster', id: stack.managedBy.id, inputs: { masterCount: 3 } }),
  ).toMatchObject({ code: 'needsReplace' })
})

test('growing a group adds to it, and raises none of Heat’s false alarms', async () => {
  const [{ id }] = (await app.send('/resources/stack?id=search')).items
  const [{ destructive, parts }] = (await app.plan(update(id, { parameters: { node_count: 3 } }))).changes
  expect(destructive).toBe(false)
  expect(new Set(parts.map(({ path, change }) => [...path.slice(0, 2), change].join(' ')))).toEqual(
    new Set(['nodes 2 added', 'endpoint updated']),
  )
})

test('a new image is a loss, and a protected instance stops it', async () => {
  const template = `heat_template_version: 2021-04-16
parameters: { image: { type: string, default: cirros } }
resources:
  web: { type: OS::Nova::Server, properties: { image: { get_param: image }, flavor: m1.small, networks: [{ network: private }] } }
`
  const id = await app.create('stack', { name: 'server', templateOpts: { Bin: template } })
  const rebuild = update(id, { parameters: { image: 'fedora-coreos' } })
  expect((await app.plan(rebuild)).changes).toMatchObject([
    { destructive: true, losses: [expect.stringMatching(/^web /)] },
  ])
  const [{ link }] = (await app.send(`/resources/stack/${id}/resources`)).items
  await app.send(`/resources/instance/${link.id}/protection`, { protected: true }, 'PUT')
  for (const change of [rebuild, { action: 'delete', kind: 'stack', id }])
    expect(await app.plan(change)).toMatchObject({ code: 'protected' })
  const rename = await app.plan({ action: 'update', kind: 'instance', id: link.id, inputs: { name: 'mine' } })
  expect(rename.changes[0].warnings).toEqual([expect.stringContaining('belongs to the stack server')])
})
