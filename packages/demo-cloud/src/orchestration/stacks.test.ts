import { expect, test } from 'vitest'

import { stopClock, testCloud, type Client } from '../test/cloud.ts'

const hot = (resources: object, rest = {}) => ({ heat_template_version: 'wallaby', resources, ...rest })
const read = async ({ heat }: Client, name: string) => (await heat(`GET /stacks/${name}`)).body.stack

test('the seeded stack grows, resizes, suspends and takes its servers with it', async () => {
  const demo = await (await testCloud()).signIn()
  const servers = async () => (await demo.nova('GET /servers/detail?name=^search-')).body.servers
  const { id, parameters, outputs } = await read(demo, 'search')
  expect(parameters).toMatchObject({ admin_password: '******', node_count: '2', languages: 'en,de,fr' })
  expect(outputs[0].output_value).toMatch(/^https:\/\/10\.13\.0\.\d+:9200$/)

  const change = { parameters: { node_count: 3, flavor: 'm1.small', index_size: 120 } }
  const preview = await demo.heat(`PATCH /stacks/search/${id}/preview?show_nested=true`, change)
  // A false alarm, as in Heat: the subnet only refers to the network.
  expect(preview.body.resource_changes.replaced).toContainEqual(
    expect.objectContaining({ resource_name: 'subnet' }),
  )
  expect(preview.body.resource_changes.added).toContainEqual(
    expect.objectContaining({ resource_name: 'server', stack_name: 'search-nodes-2', parent_resource: '2' }),
  )
  await demo.heat(`PATCH /stacks/search/${id}`, { parameters: { ...change.parameters, flavor: 'm1.xlarge' } })
  expect((await read(demo, id)).stack_status_reason).toBe('Stack UPDATE completed successfully')
  await demo.heat(`POST /stacks/search/${id}/actions`, { suspend: null })
  const resized = { status: 'SUSPENDED', flavor: { original_name: 'm1.xlarge' } }
  expect(await servers()).toMatchObject([resized, resized, resized])

  await demo.heat(`DELETE /stacks/search/${id}`)
  expect((await read(demo, id)).stack_status_reason).toBe('Stack DELETE completed successfully')
  expect(await servers()).toEqual([])
  expect((await demo.neutron('GET /networks?name=search')).body.networks).toEqual([])
})

test('a failure names its path through the nested stacks', async () => {
  const stack = await read(await (await testCloud()).signIn(), 'nightly-reports')
  expect(stack.stack_status_reason).toBe(
    'Resource CREATE failed: ValueError: resources.workers.resources[0].resources.smoke_test: Test Resource failed smoke_test',
  )
})

test('a cancelled or failed update returns to the resource that was being replaced', async () => {
  const wait = stopClock()
  const demo = await (await testCloud()).signIn()
  const template = (properties: object) =>
    hot({ t: { type: 'OS::Heat::TestResource', properties: { update_replace: true, ...properties } } })
  const { id } = (await demo.heat('POST /stacks', { stack_name: 's', template: template({ value: 'a' }) }))
    .body.stack
  const resources = async () => (await demo.heat('GET /stacks/s/resources')).body.resources
  const before = await resources()

  await demo.heat(`PATCH /stacks/s/${id}`, {
    template: template({ value: 'b', action_wait_secs: { create: 30 } }),
  })
  wait(29)
  expect((await read(demo, 's')).stack_status).toBe('UPDATE_IN_PROGRESS')
  await demo.heat(`POST /stacks/s/${id}/actions`, { cancel_update: null })
  expect((await read(demo, 's')).stack_status).toBe('ROLLBACK_COMPLETE')
  await demo.heat(`PATCH /stacks/s/${id}`, {
    template: template({ value: 'c', fail: true }),
    disable_rollback: false,
  })
  expect((await read(demo, 's')).stack_status).toBe('ROLLBACK_COMPLETE')
  expect(await resources()).toEqual(before)
})

test.each([
  [{ template: hot({ a: { type: 'OS::Swift::Container' } }) }, 'OS::Swift::Container'],
  [{ template: hot({}, { outputs: { o: { value: { yaql: {} } } } }) }, 'function yaql'],
  [{ template: hot({ a: { type: 'OS::Heat::None', depends_on: 'a' } }) }, 'Circular'],
  [{ template: hot({}, { parameters: { x: { type: 'string' } } }) }, 'The Parameter (x) was not provided.'],
  [{ template_url: 'https://templates.example/other.yaml' }, 'fetches nothing'],
])('a template that cannot be built is refused with its cause: %#', async (request, cause) => {
  const { heat } = await (await testCloud()).signIn()
  const { status, body } = await heat('POST /stacks', { stack_name: 's', ...request })
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)])
})
