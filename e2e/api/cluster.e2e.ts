import { writeFile } from 'node:fs/promises'

import { clusterOverviewSchema, kubeconfigSchema, valuesSchema } from '@sextant/resources'
import { makeClientKey } from '@sextant/resources/kubeconfig'

import { adopt, create, newPublicKey, NO_CHANGE, remove, update } from '../support/changes.ts'
import { ON_LAB } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { verifyKubeconfig } from '../support/kubeconfig.ts'
import { kubectl, startApiServer } from '../support/kubectl.ts'
import { problemOf, replyOf, Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('a cluster with every input is created, scaled and deleted', async ({ sextant, witness, project }) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const inputs = {
    name: 'apps',
    clusterTemplateId: 'kubernetes',
    nodeCount: '2',
    masterCount: 3,
    keypair: 'laptop',
    flavor: 'm1.medium',
    masterFlavor: 'm1.large',
    dockerVolumeSize: 5,
    masterLbEnabled: true,
    floatingIpEnabled: false,
    labels: { team: 'blue' },
    mergeLabels: true,
    fixedNetwork: 'private',
    fixedSubnet: 'private',
    discoveryUrl: 'https://discovery.example/1',
    createTimeout: 45,
  }
  const id = await sextant.create('cluster', inputs)
  const eitherName = async (name: string) =>
    expect.stringMatching(`^(${name}|${await witness.flavorId(name)})$`)
  const made = await witness.cluster(id)
  expect(made).toMatchObject({
    name: 'apps',
    status: 'CREATE_COMPLETE',
    cluster_template_id: await witness.templateId(),
    node_count: 2,
    master_count: 3,
    keypair: 'laptop',
    flavor_id: await eitherName('m1.medium'),
    master_flavor_id: await eitherName('m1.large'),
    docker_volume_size: 5,
    master_lb_enabled: true,
    floating_ip_enabled: false,
    fixed_network: project.networkId,
    fixed_subnet: project.subnetId,
    discovery_url: 'https://discovery.example/1',
    create_timeout: 45,
    labels: { team: 'blue', kube_tag: expect.any(String) },
  })
  expect((await sextant.list('cluster')).items).toMatchObject([
    { id, status: 'CREATE_COMPLETE', apiAddress: made.api_address },
  ])
  expect(await sextant.plan(update('cluster', id, inputs))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])

  expect((await sextant.plan(update('cluster', id, { nodeCount: 1 }))).changes).toMatchObject([
    { effect: 'inPlace', destructive: true },
  ])
  expect((await sextant.plan(update('cluster', id, { name: 'other' }))).changes).toMatchObject([
    { effect: 'replace', destructive: true },
  ])
  const grow = await sextant.plan(update('cluster', id, { nodeCount: 4, masterCount: 5 }))
  expect(grow.changes).toMatchObject([
    {
      effect: 'inPlace',
      destructive: false,
      fields: [
        { from: 2, to: 4 },
        { from: 3, to: 5 },
      ],
    },
  ])
  await sextant.apply(grow)
  expect(await witness.cluster(id)).toMatchObject({
    status: 'UPDATE_COMPLETE',
    node_count: 4,
    master_count: 5,
  })

  await sextant.change(remove('cluster', id))
  expect(await witness.clusters()).toEqual([])
})

test('adopts a cluster made elsewhere, and issues its kubeconfig', async ({ sextant, witness, project }) => {
  const { uuid: id, api_address: host } = await witness.createCluster('no')
  await sextant.change(adopt('cluster', id))
  expect(await sextant.plan(update('cluster', id, (await sextant.read('cluster', id)).inputs))).toMatchObject(
    NO_CHANGE,
  )
  const path = `/resources/cluster/${id}/kubeconfig`

  const response = await sextant.post(path)
  expect(response.headers.get('Cache-Control')).toContain('no-store')
  const whole = await replyOf(response, kubeconfigSchema)
  const { authority, certificate } = await verifyKubeconfig(whole.kubeconfig, witness, id)
  expect(whole).toMatchObject({ host, expiresAt: new Date(certificate.validTo).toISOString() })
  expect(whole.clusterCaCertificate?.trim()).toBe(authority.toString().trim())
  expect(whole.clientCertificate?.trim()).toBe(certificate.toString().trim())

  const { csr, privateKey } = await makeClientKey()
  const keyless = await replyOf(sextant.post(path, { csr }), kubeconfigSchema)
  await verifyKubeconfig(keyless.kubeconfig, witness, id, privateKey)

  expect(await problemOf(sextant.post(path, { csr: 'not a request' }))).toMatchObject({
    status: 422,
    errors: [{ path: 'csr' }],
  })
  const reader = await Sextant.signIn(project.reader, project.id)
  expect(await problemOf(reader.post(path))).toMatchObject({ status: 403 })
})

test('kubectl authenticates with the file, until the CA is rotated', async ({ sextant, witness }, info) => {
  // Magnum's names are not unique, and the files of these two must still merge.
  const [{ uuid: id }, twin] = await Promise.all([
    witness.createCluster('apps'),
    witness.createCluster('apps'),
  ])
  const issue = async (clusterId: string, name: string) => {
    const reply = await replyOf(sextant.post(`/resources/cluster/${clusterId}/kubeconfig`), kubeconfigSchema)
    await writeFile(info.outputPath(name), reply.kubeconfig)
    return { ...reply, file: info.outputPath(name) }
  }
  const [old, other] = [await issue(id, 'old'), await issue(twin.uuid, 'other')]
  await sextant.act('cluster', id, 'rotateCa')
  const fresh = await issue(id, 'fresh')
  expect(fresh.clusterCaCertificate).not.toBe(old.clusterCaCertificate)
  await verifyKubeconfig(fresh.kubeconfig, witness, id)
  expect((await sextant.history('cluster', id)).map(({ title }) => title)).toEqual([
    'Issue a kubeconfig for apps',
    'Rotate CA of cluster apps',
    'Issue a kubeconfig for apps',
  ])

  // Only the lab's suite installs kubectl.
  if (!ON_LAB) return
  const server = await startApiServer(witness, id)
  expect(await server.whoIs(fresh.file)).toEqual({ CN: 'admin', O: 'system:masters' })
  await writeFile(info.outputPath('ca'), fresh.clusterCaCertificate ?? '')
  for (const { file } of [old, other]) {
    await expect(server.whoIs(file)).rejects.toThrow(/x509/)
    // Told to trust the server, it is refused by the server in turn.
    await expect(server.whoIs(file, `--certificate-authority=${info.outputPath('ca')}`)).rejects.not.toThrow(
      /x509/,
    )
  }
  server.close()
  const merged = await kubectl([fresh.file, other.file], 'config', 'view', '-o', 'json')
  expect(JSON.parse(merged)).toMatchObject({ clusters: [{}, {}], users: [{}, {}], contexts: [{}, {}] })
})

test('a template with every input is made, patched, upgraded to, and then in use', async ({
  sextant,
  witness,
  project,
}) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const inputs = {
    name: 'next',
    coe: 'Kubernetes',
    image: 'fedora-coreos',
    flavor: 'm1.small',
    masterFlavor: 'm1.medium',
    keypairId: 'laptop',
    externalNetworkId: 'public',
    fixedNetwork: 'private',
    fixedSubnet: 'private',
    networkDriver: 'calico',
    volumeDriver: 'cinder',
    serverType: 'vm',
    clusterDistro: 'ubuntu',
    dnsNameserver: '192.0.2.53,192.0.2.54',
    apiserverPort: '6444',
    dockerVolumeSize: 7,
    dockerStorageDriver: 'overlay2',
    httpProxy: 'http://proxy.example:1',
    httpsProxy: 'http://proxy.example:2',
    noProxy: 'localhost',
    insecureRegistry: 'registry.example',
    labels: { kube_tag: 'v1.31.9' },
    floatingIpEnabled: false,
    masterLbEnabled: true,
    registryEnabled: true,
    tlsDisabled: true,
    public: false,
    hidden: false,
  }
  const [templateId, id] = await Promise.all([
    sextant.create('clusterTemplate', inputs),
    sextant.create('cluster', { name: 'apps', clusterTemplateId: 'kubernetes', nodeCount: 2 }),
  ])
  const stored = () => witness.magnum.get(`/clustertemplates/${templateId}`)
  expect(await stored()).toMatchObject({
    name: 'next',
    coe: 'kubernetes',
    image_id: await witness.imageId('fedora-coreos'),
    flavor_id: await witness.flavorId('m1.small'),
    master_flavor_id: await witness.flavorId('m1.medium'),
    keypair_id: 'laptop',
    external_network_id: only(await witness.neutron.list('/networks?name=public', 'networks')).id,
    fixed_network: project.networkId,
    fixed_subnet: project.subnetId,
    network_driver: 'calico',
    volume_driver: 'cinder',
    cluster_distro: 'ubuntu',
    dns_nameserver: '192.0.2.53,192.0.2.54',
    apiserver_port: 6444,
    docker_volume_size: 7,
    docker_storage_driver: 'overlay2',
    http_proxy: 'http://proxy.example:1',
    https_proxy: 'http://proxy.example:2',
    no_proxy: 'localhost',
    insecure_registry: 'registry.example',
    labels: { kube_tag: 'v1.31.9' },
    floating_ip_enabled: false,
    master_lb_enabled: true,
    registry_enabled: true,
    tls_disabled: true,
  })
  expect(await sextant.plan(update('clusterTemplate', templateId, inputs))).toMatchObject(NO_CHANGE)

  const labels = { kube_tag: 'v1.32.0', note: `it's "true", \\ größer 🚀` }
  const edit = { labels, httpProxy: null, apiserverPort: 6445, tlsDisabled: null, floatingIpEnabled: true }
  await sextant.change(update('clusterTemplate', templateId, edit))
  expect(await stored()).toMatchObject({
    labels,
    http_proxy: null,
    apiserver_port: 6445,
    tls_disabled: false,
    floating_ip_enabled: true,
  })

  const upgrade = { clusterTemplateId: 'next', nodeCount: 1 }
  await sextant.change(update('cluster', id, upgrade))
  expect(await witness.cluster(id)).toMatchObject({
    status: 'UPDATE_COMPLETE',
    cluster_template_id: templateId,
    node_count: 1,
  })
  expect(await sextant.plan(update('cluster', id, upgrade))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])

  const inUse = { code: 'inUse', detail: expect.stringContaining('The cluster apps uses') }
  for (const change of [
    update('clusterTemplate', templateId, { noProxy: 'x' }),
    remove('clusterTemplate', templateId),
  ])
    expect(await problemOf(sextant.tryPlan(change))).toMatchObject(inUse)
  await sextant.change(update('clusterTemplate', templateId, { name: 'current' }))
  expect(await stored()).toMatchObject({ name: 'current' })

  await sextant.change(remove('clusterTemplate', templateId), remove('cluster', id))
  expect(await witness.magnum.find(`/clustertemplates/${templateId}`)).toBeUndefined()
})

test('a node group comes with its cluster, moves past its bounds, loses a chosen node, and goes', async ({
  sextant,
  witness,
}) => {
  const inputs = {
    name: 'big',
    nodeCount: 1,
    minNodeCount: 1,
    maxNodeCount: 1,
    flavorId: 'm1.large',
    imageId: 'fedora-coreos',
    role: 'batch',
    dockerVolumeSize: 9,
    labels: { tier: 'slow' },
    mergeLabels: true,
  }
  const plan = await sextant.plan(
    create('cluster', { name: 'apps', clusterTemplateId: 'kubernetes' }, 'cluster'),
    create('nodeGroup', { ...inputs, clusterId: { $ref: 'cluster' } }),
  )
  expect(plan.quota).toMatchObject([
    { after: 3 },
    { name: 'cores', after: 6 },
    { name: 'ram', after: 12_288 },
  ])
  const [clusterId = '', id = ''] = (await sextant.apply(plan)).results.map((result) => result.id)
  const path = `/clusters/${clusterId}/nodegroups/${id}`
  const stored = () => witness.magnum.get<{ node_addresses: string[] }>(path)
  expect(await stored()).toMatchObject({
    name: 'big',
    status: 'CREATE_COMPLETE',
    min_node_count: 1,
    max_node_count: 1,
    flavor_id: await witness.flavorId('m1.large'),
    image_id: await witness.imageId('fedora-coreos'),
    role: 'batch',
    docker_volume_size: 9,
    labels: { tier: 'slow', kube_tag: expect.any(String) },
  })
  expect(await sextant.plan(update('nodeGroup', id, inputs))).toMatchObject(NO_CHANGE)
  expect(
    await replyOf(sextant.get('/lookups/getNodeGroup?clusterId=apps&name=big'), valuesSchema),
  ).toMatchObject({
    id,
    flavor: await witness.flavorId('m1.large'),
    maxNodeCount: 1,
  })

  await sextant.change(update('nodeGroup', id, { nodeCount: 3, minNodeCount: 2, maxNodeCount: null }))
  expect(await stored()).toMatchObject({ node_count: 3, min_node_count: 2, max_node_count: null })
  expect((await sextant.read('cluster', clusterId)).inputs).toMatchObject({ nodeCount: 1 })

  // No driver here builds instances, so one is given a node's address.
  const [address = ''] = (await stored()).node_addresses
  const { networkId } = await witness.createNetwork('nodes', address.replace(/\d+$/, '0/24'))
  const node = await witness.bootServer('node', { networks: [{ uuid: networkId, fixed_ip: address }] })
  const overview = await replyOf(
    sextant.get(`/resources/cluster/${clusterId}/overview`),
    clusterOverviewSchema,
  )
  expect(overview).toMatchObject({
    stack: null,
    gaps: [],
    capacity: { vcpus: 13, ram: 26_624 },
    groups: [
      { name: 'default-master' },
      { name: 'default-worker', nodes: [{ instanceId: null }] },
      {
        id,
        minNodeCount: 2,
        nodes: [{ address, instanceId: node.id }, { instanceId: null }, { instanceId: null }],
      },
    ],
  })
  const shrink = await sextant.plan({
    ...update('nodeGroup', id, { nodeCount: 2 }),
    options: { nodesToRemove: [node.id] },
  })
  expect(shrink.changes).toMatchObject([
    { destructive: true, losses: [expect.stringContaining('The node node,')] },
  ])
  await sextant.apply(shrink)
  expect(await stored()).toMatchObject({ node_count: 2 })
  expect(await sextant.drift()).toEqual([])

  await sextant.change(remove('nodeGroup', id))
  expect(await witness.magnum.find(path)).toBeUndefined()
})

test('a failed cluster gives its cause, has no kubeconfig, and can be deleted', async ({
  sextant,
  witness,
}) => {
  const plan = await sextant.plan(
    create('cluster', { name: 'doomed', clusterTemplateId: 'kubernetes', labels: { lab_fail: 'true' } }),
  )
  const operation = await sextant.wait(await sextant.start(plan))
  const { uuid: id, status } = only(await witness.clusters())
  expect(status).toBe('CREATE_FAILED')
  expect(operation).toMatchObject({
    status: 'failed',
    results: [{ id }],
    error: { detail: expect.stringContaining('lab_fail') },
  })
  expect(await sextant.read('cluster', id)).toMatchObject({
    tracked: true,
    statusReason: expect.stringContaining('lab_fail'),
    outputs: { faults: { 'default-worker': expect.stringContaining('lab_fail') } },
  })
  expect(await problemOf(sextant.post(`/resources/cluster/${id}/kubeconfig`))).toMatchObject({ status: 409 })

  await sextant.change(remove('cluster', id))
  expect(await witness.clusters()).toEqual([])
})
