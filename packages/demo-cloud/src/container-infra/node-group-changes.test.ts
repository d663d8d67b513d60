import { expect, test } from 'vitest'

import { stopClock, testCloud } from '../test/cloud.ts'

const GROUPS = '/clusters/analytics/nodegroups'
const setMax = (value) => [{ op: 'replace', path: '/max_node_count', value }]

test('a node group is created, resized within its bounds and deleted', async () => {
  const wait = stopClock()
  const { magnum } = await (await testCloud({ pace: 1 })).signIn()
  const fields = { name: 'extra', max_node_count: 2, labels: { a: 'b' }, merge_labels: true }
  const { uuid } = (await magnum(`POST ${GROUPS}`, fields)).body
  const read = async () => (await magnum(`GET ${GROUPS}/${uuid}`)).body
  const resize = () =>
    magnum('POST /clusters/analytics/actions/resize', { node_count: 3, nodegroup: 'extra' })

  // Too early: accepted, then discarded.
  expect((await magnum(`PATCH ${GROUPS}/extra`, setMax(3))).status).toBe(202)
  wait(10)
  expect(await read()).toMatchObject({
    status: 'CREATE_COMPLETE',
    max_node_count: 2,
    labels: { a: 'b', kube_tag: 'v1.32.3' },
  })
  expect((await resize()).status).toBe(400)
  await magnum(`PATCH ${GROUPS}/extra`, setMax(3))
  await resize()
  wait(10)
  expect((await read()).node_addresses).toHaveLength(3)
  expect((await magnum(`PATCH ${GROUPS}/extra`, setMax(2))).status).toBe(409)

  await magnum(`DELETE ${GROUPS}/extra`)
  expect((await read()).status).toBe('DELETE_IN_PROGRESS')
  wait(10)
  expect((await read()).errors[0].status).toBe(404)
})

test('a group that fails leaves its cluster complete', async () => {
  const { magnum } = await (await testCloud()).signIn()
  await magnum(`POST ${GROUPS}`, { name: 'bad', labels: { lab_fail: 'true' } })
  expect((await magnum(`GET ${GROUPS}/bad`)).body.status).toBe('CREATE_FAILED')
  expect((await magnum('GET /clusters/analytics')).body.status).toBe('UPDATE_COMPLETE')
})

test('refusals name their cause', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const refusal = async (address, body) => (await magnum(address, body)).body.errors[0].detail
  expect(await refusal(`POST ${GROUPS}`, { name: 'batch' })).toContain('already exists')
  expect(await refusal(`POST ${GROUPS}`, { name: 'a', role: 'master' })).toContain('master nodegroups')
  expect(await refusal(`POST ${GROUPS}`, { name: 'a', min_node_count: 2 })).toContain('min_node_count (2)')
  expect(await refusal('POST /clusters/gpu-trial/nodegroups', { name: 'a' })).toContain('API address')
  expect(await refusal(`DELETE ${GROUPS}/default-worker`, undefined)).toContain('default nodegroup')
})
