import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

import {
  DEFAULT,
  operationSchema,
  parameterFormSchema,
  SECRET,
  stackEventsSchema,
  stackResourcesSchema,
} from '@sextant/resources'

import { adopt, create, NO_CHANGE, remove, update } from '../support/changes.ts'
import { ON_LAB } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'
import { createStack, outputsOf, readStack, waitForStack } from '../support/stacks.ts'
import { only } from '../support/witness.ts'

const VERSION = 'heat_template_version: 2021-04-16\n'

const ROOT = `# The comment that Heat forgets.
${VERSION}description: Two parts.
parameters:
  password: { type: string, hidden: true }
  token: { type: string, hidden: true }
  length: { type: number, default: 4, constraints: [{ range: { min: 2, max: 9 }, description: Keep it short. }] }
  debug: { type: boolean, default: no }
  zones: { type: comma_delimited_list, default: a }
  extra: { type: json, default: {} }
  since: { type: string, default: 2020-01-02 }
resources:
  web: { type: web/part.yaml, properties: { length: { get_param: length } } }
  db: { type: My::Db, depends_on: web }
outputs:
  web: { value: { get_attr: [web, script] } }
  db: { value: { get_attr: [db, script] } }
  secrets: { value: [{ get_param: password }, { get_param: token }] }
  values: { value: [{ get_param: debug }, { get_param: zones }, { get_param: extra }, { get_param: since }] }
`

const PART = `${VERSION}parameters:
  length: { type: number, default: 3 }
  suffix: { type: string, default: plain }
resources:
  key: { type: OS::Heat::RandomString, properties: { length: { get_param: length } } }
outputs:
  script: { value: [{ get_file: setup.sh }, { get_param: suffix }] }
`

const REGISTRY = 'resource_registry: { My::Db: ../db/part.yaml }\n'

test('a stack of many files is made, changed without losing a secret, and deleted', async ({
  sextant,
  witness,
}) => {
  const Files = {
    'web/part.yaml': PART,
    'web/setup.sh': 'web\r\n',
    'db/part.yaml': PART,
    'db/setup.sh': 'db\n',
  }
  const environments = {
    'env/base.yaml': `${REGISTRY}parameters: { length: 8, zones: x }`,
    'env/prod.yaml': 'parameters: { token: hush-token, zones: [b, c] }\nparameter_defaults: { suffix: prod }',
  }
  const inputs = {
    name: 'shop',
    templateOpts: { Bin: `\uFEFF${ROOT.replaceAll('\n', '\r\n')}`, Files },
    environmentOpts: { Paths: Object.keys(environments), Files: environments },
    parameters: { password: 'hush-password', length: '5', debug: 'Yes', extra: '{"a": [1]}' },
    timeout: 7,
    tags: ['blue', 'green'],
  }
  const plan = await sextant.plan(create('stack', inputs))
  expect(only(plan.changes).parts).toMatchObject([
    { path: ['db', 'key'] },
    { path: ['web', 'key'], change: 'added' },
  ])
  const { id } = only((await sextant.apply(plan)).results)
  expect(await readStack(witness, id)).toMatchObject({
    parameters: { length: '5' },
    timeout_mins: 7,
    disable_rollback: true,
  })
  const outputs = {
    web: ['web\n', 'prod'],
    db: ['db\n', 'prod'],
    secrets: ['hush-password', 'hush-token'],
    values: [true, ['b', 'c'], { a: [1] }, '2020-01-02'],
  }
  expect(await outputsOf(witness, id)).toEqual(outputs)

  const read = await sextant.read('stack', id)
  expect(read.inputs).toMatchObject({
    templateOpts: inputs.templateOpts,
    environmentOpts: { Files: { 'env/base.yaml': environments['env/base.yaml'], 'env/prod.yaml': SECRET } },
    parameters: { password: SECRET, length: '5' },
  })
  for (const same of [inputs, read.inputs, { parameters: { length: 5, debug: true, password: '******' } }])
    expect(await sextant.plan(update('stack', id, same))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])

  const harmless = await sextant.plan(update('stack', id, { parameters: { debug: DEFAULT }, tags: null }))
  expect(harmless.changes).toMatchObject([{ effect: 'inPlace', destructive: false, parts: [] }])
  await sextant.apply(harmless)
  outputs.values[0] = false
  expect(await outputsOf(witness, id)).toEqual(outputs)

  // A default that is taken away takes a PUT, for which Sextant has to supply both hidden values.
  const fewer = {
    Paths: Object.keys(environments),
    Files: { ...environments, 'env/prod.yaml': 'parameters: { token: hush-token }' },
  }
  const edit = { environmentOpts: fewer, parameters: { length: 6 } }
  const harmful = await sextant.plan(update('stack', id, edit))
  expect(harmful.changes).toMatchObject([
    {
      destructive: true,
      losses: [expect.stringContaining('web / key')],
      parts: [{ path: ['web', 'key'], change: 'replaced' }],
    },
  ])
  await sextant.apply(harmful)
  expect(await outputsOf(witness, id)).toMatchObject({ web: ['web\n', 'plain'], secrets: outputs.secrets })
  expect(await sextant.plan(update('stack', id, edit))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])
  expect(JSON.stringify([plan, harmful, read.inputs, await sextant.history('stack', id)])).not.toContain(
    'hush',
  )

  expect(
    await problemOf(sextant.tryPlan(update('stack', id, { parameters: { length: 10, nope: 1 } }))),
  ).toMatchObject({
    errors: [
      { path: 'changes.0.inputs.parameters.length', message: 'Keep it short.' },
      { path: 'changes.0.inputs.parameters.nope' },
    ],
  })
  expect(await problemOf(sextant.tryPlan(create('stack', inputs)))).toMatchObject({
    errors: [{ path: 'changes.0.inputs.name' }],
  })

  await sextant.change(remove('stack', id))
  expect(await readStack(witness, id)).toMatchObject({ stack_status: 'DELETE_COMPLETE' })
  expect(await problemOf(sextant.get(`/resources/stack/${id}`))).toMatchObject({ status: 404 })
})

const FRAGILE = {
  template: `${VERSION}parameters:
  secret: { type: string, hidden: true }
  fail: { type: boolean, default: false }
resources:
  group:
    type: OS::Heat::ResourceGroup
    properties:
      count: 1
      resource_def: { type: lib/member.yaml, properties: { fail: { get_param: fail } } }
  net: { type: OS::Neutron::Net }
  subnet: { type: OS::Neutron::Subnet, properties: { network: { get_resource: net }, cidr: 10.9.0.0/24 } }
outputs:
  secret: { value: { get_param: secret } }
`,
  files: {
    'lib/member.yaml': `${VERSION}parameters:
  fail: { type: boolean }
resources:
  inner:
    type: OS::Heat::TestResource
    properties: { fail: { get_param: fail }, value: { get_file: note.txt } }
`,
    // Heat's own rule: a name means the same in every file.
    'note.txt': 'top',
  },
  parameters: { secret: 'theirs' },
}

test('a stack made elsewhere is adopted, rolled back and suspended', async ({ sextant, witness }) => {
  const { id } = await createStack(witness, 'theirs', FRAGILE)
  const inside = () => replyOf(sextant.get(`/resources/stack/${id}/resources`), stackResourcesSchema)
  await sextant.change(adopt('stack', id))
  const { inputs } = await sextant.read('stack', id)
  expect(inputs).toMatchObject({
    parameters: { secret: SECRET },
    templateOpts: { Files: { 'note.txt': 'top' } },
  })
  expect(await sextant.plan(update('stack', id, inputs))).toMatchObject(NO_CHANGE)
  expect(await problemOf(sextant.tryPlan(update('stack', id, { name: 'copy' })))).toMatchObject({
    errors: [{ path: 'changes.0.inputs.parameters.secret' }],
  })

  const { items } = await inside()
  expect(items.map(({ path }) => path.join('/'))).toEqual([
    'group',
    'group/0',
    'group/0/inner',
    'net',
    'subnet',
  ])
  const network = items.at(-2)?.link ?? { kind: '', id: '' }
  expect(await sextant.read(network.kind, network.id)).toMatchObject({ managedBy: { kind: 'stack', id } })

  const breaking = update('stack', id, { parameters: { fail: true }, disableRollback: false })
  const plan = await sextant.plan(breaking)
  // Heat itself would have the subnet replaced, because it refers to the network.
  expect(plan.changes).toMatchObject([{ destructive: false, parts: [{ path: ['group', '0', 'inner'] }] }])
  expect(await sextant.wait(await sextant.start(plan))).toMatchObject({
    status: 'failed',
    error: { detail: expect.stringContaining('group / 0 / inner') },
  })
  await waitForStack(witness, id, /^ROLLBACK_COMPLETE$/)
  expect((await inside()).failure).toMatchObject({
    path: ['group', '0', 'inner'],
    type: 'OS::Heat::TestResource',
  })
  const events = await replyOf(sextant.get(`/resources/stack/${id}/events`), stackEventsSchema)
  expect(events.items).toContainEqual(
    expect.objectContaining({ path: ['group', '0', 'inner'], status: 'UPDATE_FAILED' }),
  )

  for (const [action, status] of [
    ['suspend', 'SUSPEND'],
    ['resume', 'RESUME'],
    ['check', 'CHECK'],
  ] as const) {
    await sextant.act('stack', id, action)
    expect(await readStack(witness, id)).toMatchObject({ stack_status: `${status}_COMPLETE` })
  }
  expect(await outputsOf(witness, id)).toEqual({ secret: 'theirs' })
})

test('an update is cancelled while its operation runs, and a failed stack is tried again', async ({
  sextant,
  witness,
}) => {
  const template = (properties: string) =>
    `${VERSION}# Mine.\nresources:\n  thing: { type: OS::Heat::TestResource, properties: { ${properties} } }\n`
  const inputs = { name: 'slow', templateOpts: { Bin: template('fail: true') }, disableRollback: false }
  const failed = await sextant.wait(await sextant.start(await sextant.plan(create('stack', inputs))))
  expect(failed).toMatchObject({ status: 'failed', error: { detail: expect.stringContaining(' at thing') } })
  const { id } = only(failed.results)
  // Heat now holds an empty template, and the cause is in its events alone.
  await waitForStack(witness, id, /^ROLLBACK_COMPLETE$/)
  expect(await replyOf(sextant.get(`/resources/stack/${id}/resources`), stackResourcesSchema)).toMatchObject({
    failure: { path: ['thing'] },
  })
  expect((await sextant.read('stack', id)).inputs).toMatchObject(inputs)
  expect((await sextant.plan(update('stack', id, {}))).changes).toMatchObject([
    { parts: [{ change: 'added' }] },
  ])
  await sextant.change(update('stack', id, { templateOpts: { Bin: template('value: a') } }))

  const slow = `${template('value: a')}  slow: { type: OS::Heat::TestResource, properties: { action_wait_secs: { create: 600 } } }\n`
  const running = await sextant.start(
    await sextant.plan(update('stack', id, { templateOpts: { Bin: slow } })),
  )
  await waitForStack(witness, id, /^UPDATE_IN_PROGRESS$/)
  await replyOf(sextant.post(`/resources/stack/${id}/actions/cancelUpdate`), operationSchema, 202)
  await waitForStack(witness, id, /^ROLLBACK_/)
  // The rollback may have to sit out the resource's ten minutes, so its end is not waited for.
  expect((await sextant.history('stack', id)).slice(0, 2)).toMatchObject([
    { title: 'Cancel the update of stack slow', status: 'succeeded' },
    { id: running.id },
  ])
})

test('a URL goes to Heat, and CloudFormation works too', async ({ sextant, witness }) => {
  const callers: unknown[] = []
  const host = createServer((request, response) => {
    callers.push(request.headers['user-agent'])
    response.end(`${VERSION}parameters:\n  name: { type: string, default: world }\n`)
  })
  await once(host.listen(0, '127.0.0.1').unref(), 'listening')
  // The demo cloud fetches nothing, and has this one template built in.
  const URL = ON_LAB
    ? `http://127.0.0.1:${(host.address() as AddressInfo).port}/hello.yaml`
    : 'https://templates.example/hello.yaml'
  const inputs = { name: 'fetched', templateOpts: { URL } }
  const form = await replyOf(
    sextant.post('/stack-parameters', { templateOpts: { URL } }),
    parameterFormSchema,
  )
  expect(form.parameters).not.toEqual([])

  const json = {
    AWSTemplateFormatVersion: '2010-09-09',
    Parameters: { Size: { Type: 'Number', Default: '2', MinValue: '1' } },
    Resources: {},
    Outputs: { Size: { Value: { Ref: 'Size' } } },
  }
  const aws = {
    name: 'aws',
    templateOpts: { Bin: JSON.stringify(json, null, '\t') },
    parameters: { Size: 3 },
  }
  const { results } = await sextant.change(create('stack', inputs, 'url'), create('stack', aws, 'aws'))
  const idOf = (key: string) => only(results.filter((result) => result.key === key)).id
  expect(await outputsOf(witness, 'aws')).toEqual({ Size: 3 })
  expect(await sextant.plan(update('stack', idOf('aws'), aws))).toMatchObject(NO_CHANGE)
  expect(await sextant.plan(update('stack', idOf('url'), inputs))).toMatchObject(NO_CHANGE)
  expect(await sextant.read('stack', idOf('url'))).toMatchObject({
    inputs,
    outputs: { fetchedTemplate: expect.stringContaining('heat_template_version') },
  })
  expect(callers.filter((agent) => !String(agent).startsWith('python'))).toEqual([])
  host.close()
})
