import { create, instanceInputs, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { expectAdoptable, expectSettled } from '../support/tracking.ts'
import { only } from '../support/witness.ts'

test('a server group takes members at launch, and starts empty when replaced', async ({
  sextant,
  witness,
}) => {
  const groups = () => witness.nova.list('/os-server-groups', 'server_groups')
  const inputs = { name: 'apart', policies: ['Anti-Affinity'], rules: { maxServerPerHost: '2' } }
  const member = instanceInputs('web', { schedulerHints: [{ group: { $ref: 'group' } }] })
  await sextant.change(create('instance', member), create('serverGroup', inputs, 'group'))
  const [server, group] = [only(await witness.servers()), only(await groups())]
  expect(group).toMatchObject({
    name: 'apart',
    policy: 'anti-affinity',
    rules: { max_server_per_host: 2 },
    members: [server.id],
  })
  await expectSettled(sextant, 'serverGroup', group.id, inputs)
  await expectSettled(sextant, 'instance', server.id, { schedulerHints: [{ group: 'apart' }] })
  expect((await sextant.read('instance', server.id)).outputs.serverGroups).toEqual([group.id])
  expect((await expectAdoptable(sextant, 'serverGroup', group.id)).outputs.members).toEqual([server.id])

  const plan = await sextant.plan(update('serverGroup', group.id, { policies: 'soft-affinity', rules: null }))
  expect(plan.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  const successor = only((await sextant.apply(plan)).results).id
  expect(await groups()).toMatchObject([
    { id: successor, name: 'apart', policy: 'soft-affinity', members: [] },
  ])

  await sextant.change(remove('serverGroup', successor))
  expect(await groups()).toEqual([])
  expect(await witness.servers()).toMatchObject([{ id: server.id, status: 'ACTIVE' }])
})
