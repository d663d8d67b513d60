import { expect, test } from 'vitest'

import { createCluster, stopClock, testCloud } from '../test/cloud.ts'

test('a cluster is created, resized, upgraded and deleted', async () => {
  const wait = stopClock()
  const demo = await (await testCloud({ pace: 1 })).signIn()
  const { uuid, read } = await createCluster(demo)
  const resize = (node_count) => demo.magnum(`POST /clusters/${uuid}/actions/resize`, { node_count })
  wait(11)
  expect((await resize(5)).status).toBe(202)
  expect(await read()).toMatchObject({ status: 'CREATE_IN_PROGRESS', api_address: null, node_count: 1 })
  wait(1)
  expect(await read()).toMatchObject({
    status: 'CREATE_COMPLETE',
    health_status: 'HEALTHY',
    coe_version: 'v1.31.0',
  })

  await resize(3)
  expect((await read()).status).toBe('UPDATE_IN_PROGRESS')
  wait(10)
  expect((await read()).node_addresses).toHaveLength(3)
  await demo.magnum(`POST /clusters/${uuid}/actions/upgrade`, {
    cluster_template: 'k8s-1.32',
    max_batch_size: 1,
  })
  wait(10)
  expect(await read()).toMatchObject({ status: 'UPDATE_COMPLETE', coe_version: 'v1.32.3' })

  await demo.magnum(`DELETE /clusters/${uuid}`)
  expect((await read()).status).toBe('DELETE_IN_PROGRESS')
  wait(10)
  expect((await read()).errors[0].status).toBe(404)
})

test('the label lab_fail breaks a creation or an update', async () => {
  const demo = await (await testCloud()).signIn()
  const reason = 'CREATE failed because the lab_fail label is set'
  const stillborn = await createCluster(demo, { labels: { lab_fail: 'true' } })
  expect(await stillborn.read()).toMatchObject({
    status: 'CREATE_FAILED',
    status_reason: reason,
    faults: { 'default-worker': reason },
  })
  const brittle = await createCluster(demo, { labels: { lab_fail: 'update' } })
  await demo.magnum(`POST /clusters/${brittle.uuid}/actions/resize`, { node_count: 2 })
  expect((await brittle.read()).status).toBe('UPDATE_FAILED')
  expect((await demo.magnum('GET /clusters/test')).status).toBe(409)
})

test("labels displace the template's unless they are merged", async () => {
  const demo = await (await testCloud()).signIn()
  const labels = async (fields) => (await (await createCluster(demo, fields)).read()).labels
  expect(await labels({ labels: {} })).toEqual({ kube_tag: 'v1.31.0' })
  expect(await labels({ labels: { a: 'b' } })).toEqual({ a: 'b' })
  expect(await labels({ labels: { a: 'b' }, merge_labels: true })).toEqual({ a: 'b', kube_tag: 'v1.31.0' })
})

test("a cluster's node count sums its worker groups", async () => {
  const { magnum } = await (await testCloud()).signIn()
  expect((await magnum('GET /clusters/shop-production')).body.node_count).toBe(7)
  expect((await magnum('GET /clusters/shop-production/nodegroups/default-worker')).body.node_count).toBe(5)
})

test('the label demo_drop loses a request that was accepted', async () => {
  const demo = await (await testCloud()).signIn()
  const deaf = await createCluster(demo, { labels: { demo_drop: 'true' } })
  const path = `POST /clusters/${deaf.uuid}`
  expect((await demo.magnum(`${path}/actions/resize`, { node_count: 2 })).status).toBe(202)
  expect((await demo.magnum(`${path}/nodegroups`, { name: 'extra' })).status).toBe(202)
  expect(await deaf.read()).toMatchObject({ status: 'CREATE_COMPLETE', node_count: 1 })

  const stuck = await createCluster(demo, { labels: { demo_drop: 'upgrade' } })
  const { cluster_template_id, coe_version } = await stuck.read()
  await demo.magnum(`POST /clusters/${stuck.uuid}/actions/upgrade`, {
    cluster_template: 'k8s-1.32',
    max_batch_size: 1,
  })
  expect(await stuck.read()).toMatchObject({ status: 'UPDATE_COMPLETE', cluster_template_id, coe_version })
})

test('the control plane takes any odd size', async () => {
  const { magnum } = await (await testCloud()).signIn()
  const resize = (node_count) =>
    magnum('POST /clusters/analytics/actions/resize', { node_count, nodegroup: 'default-master' })
  expect([(await resize(2)).status, (await resize(3)).status]).toEqual([400, 202])
  expect((await magnum('GET /clusters/analytics')).body.master_addresses).toHaveLength(3)
})
