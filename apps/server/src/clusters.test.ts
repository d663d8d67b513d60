/** What plans say about the seeded clusters, and how Magnum's silent failures are reported. */
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'

import { startConsole } from './test/console.ts'
import { PUBLIC_KEY } from './test/openstack.ts'

const app = await startConsole({ project: 'demo', timing: { queueMs: 1000 } })
afterAll(() => app.close())

const idOf = async (kind, name) => (await app.send(`/resources/${kind}?id=${name}`)).items[0].id
const create = (kind, inputs) => ({ action: 'create', kind, inputs })
const update = (kind, id, inputs, more) => ({ action: 'update', kind, id, inputs, ...more })
const remove = (kind, id) => ({ action: 'delete', kind, id })
const blames = (field, words) => ({
  errors: [{ path: `changes.0.${field}`, message: expect.stringContaining(words) }],
})
const warningsOf = async (change) => (await app.plan(change)).changes[0].warnings.join(' ')

const CLUSTER = { name: 'apps', clusterTemplateId: 'kubernetes' }
const shop = await idOf('cluster', 'shop-production')
const overviewOf = (id) => app.send(`/resources/cluster/${id}/overview`)
const [master, workers, highMemory] = (await overviewOf(shop)).groups

describe('a new cluster', () => {
  test('counts its nodes against the quota, with the template’s flavors where it names none', async () => {
    const { quota } = await app.plan(
      create('cluster', { ...CLUSTER, masterCount: 3, nodeCount: 2, flavor: 'm1.large' }),
    )
    expect(quota.map(({ name, before, after }) => [name, after - before])).toEqual([
      ['instances', 5],
      ['cores', 3 + 2 * 4],
      ['ram', 3 * 2048 + 2 * 8192],
    ])
  })

  test('needs a subnet of its fixed network', async () => {
    const { network } = await app.openstack.neutron('/networks', { network: { name: 'bare' } })
    const plan = (inputs) => app.plan(create('cluster', { ...CLUSTER, ...inputs }))
    expect(await plan({ fixedNetwork: 'private' })).toMatchObject(blames('inputs.fixedSubnet', 'needs one'))
    expect(await plan({ fixedNetwork: network.id, clusterTemplateId: 'shop-1.31' })).toMatchObject(
      blames('inputs.fixedSubnet', 'needs one'),
    )
    expect(await plan({ fixedNetwork: network.id, fixedSubnet: 'private' })).toMatchObject(
      blames('inputs.fixedSubnet', 'is not in the network bare'),
    )
  })

  test('is warned when its labels displace the template’s', async () => {
    const labels = { team: 'blue' }
    expect(await warningsOf(create('cluster', { ...CLUSTER, labels }))).toContain('will lack kube_tag')
    expect(await warningsOf(create('cluster', { ...CLUSTER, labels, mergeLabels: true }))).toBe('')
  })
})

test('a change of labels explains itself, points to the bounds, and needs confirming', async () => {
  const { inputs } = await app.read('cluster', shop)
  await app.create('keypair', { name: inputs.keypair, publicKey: PUBLIC_KEY })
  const plan = await app.plan(update('cluster', shop, { labels: { ...inputs.labels, max_node_count: '9' } }))
  expect(plan.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  expect(plan.changes[0].warnings.join(' ')).toMatch(/fixes labels.*max_node_count without replacing/)
  expect(plan.changes[0].losses.join(' ')).toContain('The node group high-memory')
  expect(await app.send(`/plans/${plan.id}/apply`, {})).toMatchObject({ code: 'confirmationRequired' })
})

test('only a group’s own nodes can be chosen, and the chosen one goes', async () => {
  const shrink = (nodeCount, ...nodes) =>
    update(
      'cluster',
      shop,
      { nodeCount },
      { options: { nodesToRemove: nodes.map((node) => node.instanceId) } },
    )
  const [chosen, ...others] = workers.nodes
  expect(await app.plan(shrink(4, master.nodes[0]))).toMatchObject(
    blames('inputs.nodeCount', 'not a node of'),
  )
  expect(await app.plan(shrink(4, chosen, others[0]))).toMatchObject(
    blames('inputs.nodeCount', 'enter 3 or less'),
  )
  expect(await app.plan(shrink(5, chosen))).toMatchObject(blames('options.nodesToRemove', 'lower count'))

  await app.succeed(await app.start(shrink(4, chosen)))
  expect((await overviewOf(shop)).groups[1].nodes).toEqual(others)
  expect(await app.read('instance', chosen.instanceId)).toMatchObject({ code: 'notFound' })
})

test('a default group gives up its bounds alone, and they then bind the cluster', async () => {
  const plan = (inputs) => app.plan(update('nodeGroup', workers.id, inputs))
  expect(await plan({ nodeCount: 7 })).toMatchObject(blames('inputs.nodeCount', 'belongs to the cluster'))
  expect(await plan({ flavorId: 'm1.tiny' })).toMatchObject(blames('inputs.flavorId', 'Only the bounds'))
  expect(await app.plan(remove('nodeGroup', workers.id))).toMatchObject({ code: 'conflict' })
  await app.update('nodeGroup', workers.id, { maxNodeCount: 6 })
  expect(await app.plan(update('cluster', shop, { nodeCount: 7 }))).toMatchObject(
    blames('inputs.nodeCount', 'maximum of 6'),
  )
})

test('protection reaches between a cluster, its node groups and its nodes', async () => {
  const protect = (kind, id, value) =>
    app.send(`/resources/${kind}/${id}/protection`, { protected: value }, 'PUT')
  await protect('cluster', shop, true)
  expect(await app.plan(remove('nodeGroup', highMemory.id))).toMatchObject({ code: 'protected' })
  await protect('cluster', shop, false)
  for (const [kind, id] of [
    ['nodeGroup', workers.id],
    ['instance', workers.nodes.at(-1).instanceId],
  ]) {
    await protect(kind, id, true)
    expect(await app.plan(remove('cluster', shop))).toMatchObject({ code: 'protected' })
    expect(await app.plan(update('cluster', shop, { nodeCount: 1 }))).toMatchObject({ code: 'protected' })
    await protect(kind, id, false)
  }
})

describe('labels', () => {
  const versionOf = async (id) => (await app.read('cluster', id)).outputs.coeVersion

  test('that come to what is there are no change, however they are written', async () => {
    const id = await app.create('cluster', CLUSTER)
    const labels = { kube_tag: await versionOf(id) }
    for (const inputs of [
      { labels: {} },
      { labels: null },
      { mergeLabels: true },
      { labels },
      { labels, mergeLabels: true },
    ])
      expect((await app.plan(update('cluster', id, inputs))).changes).toMatchObject([{ effect: 'none' }])
    const merged = { labels: { auto_healing_enabled: 'true', monitoring_enabled: 'true' }, mergeLabels: true }
    expect(
      (await app.plan({ action: 'adopt', kind: 'cluster', id: shop, inputs: merged })).changes,
    ).toHaveLength(1)

    const next = await app.update('cluster', id, { clusterTemplateId: 'k8s-1.32' }, { replace: true })
    expect(await versionOf(next)).toMatch(/^v1\.32/)
    await app.remove('cluster', next)
  })

  test('that an upgrade overwrites are warned of, and are then neither drift nor brought back', async () => {
    const inputs = { labels: { kube_tag: 'v1.31.5' }, mergeLabels: true }
    const id = await app.create('cluster', { ...CLUSTER, ...inputs })
    const upgrade = { clusterTemplateId: 'k8s-1.32' }
    expect(await warningsOf(update('cluster', id, upgrade))).toContain('its own kube_tag')
    await app.update('cluster', id, upgrade)
    await app.expectSettled('cluster', id, inputs)
    const next = await app.update('cluster', id, { name: 'renamed' })
    expect(await versionOf(next)).toMatch(/^v1\.32/)
    await app.remove('cluster', next)
  })
})

test('a node group follows its cluster’s replacement, and an adopted default group its scaling', async () => {
  const old = await app.create('cluster', CLUSTER)
  const group = await app.create('nodeGroup', { clusterId: old, name: 'pool' })
  const id = await app.succeed(
    await app.start(
      update('cluster', old, { name: 'moved' }),
      update('nodeGroup', group, { clusterId: { $ref: '0' } }),
    ),
  )
  const { groups } = await overviewOf(id)
  expect(groups.map(({ name }) => name)).toEqual(['default-master', 'default-worker', 'pool'])
  await app.succeed(await app.start({ action: 'adopt', kind: 'nodeGroup', id: groups[1].id }))
  await app.update('cluster', id, { nodeCount: 2 })
  await app.expectSettled('nodeGroup', groups[1].id, {})
  await app.remove('cluster', id)
})

test('a node group is replaced under its own name, and goes to no nodes at all', async () => {
  const clusterId = await app.create('cluster', CLUSTER)
  const inputs = { clusterId, name: 'pool', maxNodeCount: 2 }
  const old = await app.create('nodeGroup', inputs)
  expect(await app.plan(create('nodeGroup', inputs))).toMatchObject(blames('inputs.name', 'already has'))
  const id = await app.update('nodeGroup', old, { flavorId: 'm1.medium' })
  expect(id).not.toBe(old)
  await app.update('nodeGroup', id, { nodeCount: 0 })
  await app.expectSettled('nodeGroup', id, { ...inputs, flavorId: 'm1.medium', nodeCount: 0 })
  expect(await app.read('nodeGroup', id)).toMatchObject({ importId: `${clusterId}/${id}` })

  await app.remove('cluster', clusterId)
  expect((await app.send('/drift')).items).toEqual([])
})

test.each([
  ['demo_drop', 'true', (id) => update('cluster', id, { nodeCount: 2 }), 'accepted the resize but did not'],
  [
    'demo_drop',
    'true',
    (clusterId) => create('nodeGroup', { clusterId, name: 'a' }),
    'the creation but did not',
  ],
  [
    'demo_drop',
    'upgrade',
    (id) => update('cluster', id, { clusterTemplateId: 'shop-1.32' }),
    'its old template',
  ],
  ['lab_fail', 'update', (id) => update('cluster', id, { nodeCount: 2 }), 'lab_fail'],
])(
  'a request that Magnum accepts and does not finish fails (%s=%s, %#)',
  async (key, value, change, words) => {
    const body = {
      name: 'odd',
      cluster_template_id: await idOf('clusterTemplate', 'kubernetes'),
      labels: { [key]: value },
    }
    const { uuid } = await app.openstack.magnum('/clusters', body)
    onTestFinished(() => app.remove('cluster', uuid))
    await expect
      .poll(() => app.read('cluster', uuid), { timeout: 15_000 })
      .toMatchObject({ status: 'CREATE_COMPLETE' })
    expect(await app.finish(await app.start(change(uuid)))).toMatchObject({
      status: 'failed',
      error: { detail: expect.stringContaining(words) },
    })
  },
)

test('a template in use is renamed, published and hidden, one patch at a time', async () => {
  const id = await idOf('clusterTemplate', 'shop-1.31')
  const edit = { name: 'shop-old', public: true, hidden: true }
  await app.update('clusterTemplate', id, edit)
  await app.expectSettled('clusterTemplate', id, edit)
  expect(await app.plan(update('clusterTemplate', id, { public: false }))).toMatchObject({ code: 'inUse' })
})

test('a template of another project, or of an image without a distribution, is refused', async () => {
  const foreign = await idOf('clusterTemplate', 'kubernetes')
  expect(await app.plan(remove('clusterTemplate', foreign))).toMatchObject({ code: 'forbidden' })
  const { id: image } = await app.openstack.glance('/images?name=cirros').then(({ images }) => images[0])
  expect(await app.plan(create('clusterTemplate', { name: 'x', coe: 'kubernetes', image }))).toMatchObject(
    blames('inputs.image', 'os_distro'),
  )
})

test('a cluster without TLS gets a file without credentials, and has no CA to rotate', async () => {
  const template = { name: 'open', coe: 'kubernetes', image: 'fedora-coreos', tlsDisabled: true }
  const id = await app.create('cluster', {
    name: 'open',
    clusterTemplateId: await app.create('clusterTemplate', template),
  })
  const reply = await app.send(`/resources/cluster/${id}/kubeconfig`, {})
  expect(reply).toMatchObject({ clientCertificate: null, kubeconfig: expect.stringContaining(reply.host) })
  expect(reply.kubeconfig).not.toContain('-data')
  expect(await app.send(`/resources/cluster/${id}/actions/rotateCa`, {})).toMatchObject({ code: 'conflict' })
})
