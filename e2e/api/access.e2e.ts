import { findKind, operationListSchema, operationSchema, planSchema, scopeSchema } from '@sextant/resources'

import { adopt, create, forget, instanceInputs, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf, Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

test('a scope shows and changes only its own project, even for an administrator', async ({
  sextant,
  witness,
  project,
  tenancy,
}) => {
  const [operation, cluster] = await Promise.all([
    sextant.change(create('instance', instanceInputs('ours'))),
    witness.createCluster('ours'),
  ])
  const { id } = only(operation.results)
  const port = only(await witness.ports(id))
  const elsewhere = await tenancy.addBareProject()

  for (const role of ['member', 'admin'] as const) {
    await test.step(role, async () => {
      const user = await tenancy.addUser(role)
      await tenancy.grant(user, elsewhere, role)
      const stranger = await Sextant.signIn(user, elsewhere.id)

      for (const kind of ['instance', 'cluster', 'port', 'volume'])
        expect.soft((await stranger.list(kind)).items, kind).toEqual([])
      for (const [kind, ours] of Object.entries({
        network: project.networkId,
        subnet: project.subnetId,
        securityGroup: port.security_groups[0],
      })) {
        expect
          .soft(
            (await stranger.list(kind)).items.map((row) => row.id),
            kind,
          )
          .not.toContain(ours)
      }
      // An administrator also sees the flavors and quotas that other tests track for the whole cloud.
      expect((await stranger.drift()).filter(({ kind }) => findKind(kind)?.owner !== 'cloud')).toEqual([])
      expect(await stranger.history('instance', id)).toEqual([])
      expect((await replyOf(stranger.get('/operations'), operationListSchema)).items).toEqual([])

      const hidden = {
        read: () => stranger.get(`/resources/instance/${id}`),
        readCluster: () => stranger.get(`/resources/cluster/${cluster.uuid}`),
        readPort: () => stranger.get(`/resources/port/${port.id}`),
        kubeconfig: () => stranger.post(`/resources/cluster/${cluster.uuid}/kubeconfig`),
        action: () => stranger.post(`/resources/instance/${id}/actions/stop`),
        protect: () => stranger.put(`/resources/instance/${id}/protection`, { protected: true }),
        operation: () => stranger.get(`/operations/${operation.id}`),
      }
      for (const [what, send] of Object.entries(hidden))
        expect.soft(await problemOf(send()), what).toMatchObject({ status: 404 })
      const changes = [
        update('instance', id, { name: 'theirs' }),
        remove('instance', id),
        adopt('instance', id),
        remove('cluster', cluster.uuid),
        create('instance', instanceInputs('intruder', { networks: [{ uuid: project.networkId }] })),
      ]
      for (const change of changes) {
        expect
          .soft([404, 422], JSON.stringify(change))
          .toContain((await problemOf(stranger.tryPlan(change))).status)
      }

      // Having no role in a project is no reason to be signed out.
      expect(await problemOf(stranger.in(project.id).get('/resources/instance'))).toMatchObject({
        status: 403,
      })
      expect((await stranger.list('instance')).total).toBe(0)
    })
  }
  expect(await witness.server(id)).toMatchObject({ name: 'ours', status: 'ACTIVE' })
})

test('a reader sees everything and changes nothing', async ({ sextant, witness, project }) => {
  const id = await sextant.create('instance', instanceInputs('web'))
  const reader = await Sextant.signIn(project.reader, project.id)
  expect((await replyOf(reader.get(''), scopeSchema)).readOnly).toMatch(/role/)
  expect((await reader.list('instance')).items).toMatchObject([{ id }])
  expect(await reader.history('instance', id)).toMatchObject([{ author: { id: project.member.id } }])

  /** The refusal may come from Sextant, at the plan or the apply, or later from OpenStack. */
  async function refusalOf(sent: Promise<Response>): Promise<unknown> {
    const response = await sent
    if (response.status === 201) return refusalOf(reader.tryApply(await replyOf(response, planSchema, 201)))
    if (response.status === 202)
      return (await reader.wait(await replyOf(response, operationSchema, 202))).error
    return problemOf(response)
  }
  const writes = {
    create: () => reader.tryPlan(create('instance', instanceInputs('second'))),
    rename: () => reader.tryPlan(update('instance', id, { name: 'renamed' })),
    delete: () => reader.tryPlan(remove('instance', id)),
    adopt: () => reader.tryPlan(adopt('instance', id)),
    forget: () => reader.tryPlan(forget('instance', id)),
    // No call is needed for this one, yet applying it would track the field.
    track: () => reader.tryPlan(update('instance', id, { powerState: 'active' })),
    stop: () => reader.post(`/resources/instance/${id}/actions/stop`),
    protect: () => reader.put(`/resources/instance/${id}/protection`, { protected: true }),
  }
  for (const [what, send] of Object.entries(writes)) {
    expect.soft(await refusalOf(send()), what).toMatchObject({ status: 403, code: 'forbidden' })
  }
  expect(await witness.servers()).toMatchObject([{ name: 'web', status: 'ACTIVE' }])
  expect(await sextant.read('instance', id)).toMatchObject({ tracked: true, protected: false })
})
