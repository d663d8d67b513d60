import { kubeconfigSchema } from '@sextant/resources'
import { makeClientKey } from '@sextant/resources/kubeconfig'

import { adopt, create, newPublicKey, NO_CHANGE, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { verifyKubeconfig } from '../support/kubeconfig.ts'
import { problemOf, replyOf, Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('creates, grows and deletes a cluster', async ({ sextant, witness }) => {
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
  const grow = await sextant.plan(update('cluster', id, { nodeCount: 4 }))
  expect(grow.changes).toMatchObject([
    { effect: 'inPlace', destructive: false, fields: [{ from: 2, to: 4 }] },
  ])
  await sextant.apply(grow)
  expect(await witness.cluster(id)).toMatchObject({ status: 'UPDATE_COMPLETE', node_count: 4 })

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

test('upgrades to another template and shrinks, in one change', async ({ sextant, witness }) => {
  const next = await witness.magnum.post<{ uuid: string }>('/clustertemplates', {
    name: 'next',
    coe: 'kubernetes',
    image_id: 'fedora-coreos',
    flavor_id: 'm1.small',
    master_flavor_id: 'm1.small',
    external_network_id: 'public',
    labels: { kube_tag: 'v1.32.0' },
  })
  const id = await sextant.create('cluster', { name: 'apps', clusterTemplateId: 'kubernetes', nodeCount: 2 })
  const edit = { clusterTemplateId: 'next', nodeCount: 1 }
  await sextant.change(update('cluster', id, edit))

  expect(await witness.cluster(id)).toMatchObject({
    status: 'UPDATE_COMPLETE',
    cluster_template_id: next.uuid,
    node_count: 1,
  })
  expect(await sextant.plan(update('cluster', id, edit))).toMatchObject(NO_CHANGE)
  expect(await sextant.drift()).toEqual([])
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
  expect(await sextant.read('cluster', id)).toMatchObject({ tracked: true })
  expect(await problemOf(sextant.post(`/resources/cluster/${id}/kubeconfig`))).toMatchObject({ status: 409 })

  await sextant.change(remove('cluster', id))
  expect(await witness.clusters()).toEqual([])
})
