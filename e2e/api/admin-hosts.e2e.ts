import { actionPreviewSchema, type Capacity, operationListSchema, operationSchema } from '@sextant/resources'

import { ADMIN } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { spareHost } from '../support/hosts.ts'
import { problemOf, replyOf, Sextant } from '../support/sextant.ts'
import { only, Witness } from '../support/witness.ts'

const HOST = 'compute-4'
const actionPath = (kind: string, id: string, action: string) => `/resources/${kind}/${id}/actions/${action}`

async function signInAtHome(admin: Witness): Promise<Sextant> {
  return Sextant.signIn(ADMIN, only(await admin.keystone.list('/projects?name=admin', 'projects')).id)
}

test('an admin of another project moves servers, drains their host and evacuates it', async ({
  admin,
  tenancy,
  project,
  sextant,
  witness,
}) => {
  const host = await spareHost(HOST, tenancy, project)
  const operator = await signInAtHome(admin)
  const refusal = (...[kind, id, action, args]: Parameters<Sextant['act']>) =>
    problemOf(operator.post(actionPath(kind, id, action), args))
  const preview = (kind: string, id: string, action: string) =>
    replyOf(operator.get(actionPath(kind, id, action)), actionPreviewSchema)

  await operator.act('host', HOST, 'enable')
  const bare = { networks: 'none' }
  const [web, db, ill] = await Promise.all([host.boot('web'), host.boot('db', bare), host.boot('ill', bare)])
  await witness.nova.post(`/servers/${db.id}/action`, { 'os-stop': null })

  await test.step('hosts and servers are listed, for admins only', async () => {
    const row = only((await operator.list('host', { id: HOST })).items)
    expect(row).toMatchObject({ status: 'UP', zone: 'az-1', servers: 3, vcpus: { used: 3 } })
    const { used, limit, total, reserved, ratio } = row.ram as Capacity
    expect([used, limit]).toEqual([3 * 512, (total - reserved) * ratio])
    expect((await operator.list('server', { q: `${project.name} host:${HOST}` })).items).toMatchObject(
      ['db', 'ill', 'web'].map((name) => ({ name, projectId: project.id, owner: project.name })),
    )
    expect(await problemOf(operator.get(`/resources/instance/${web.id}`))).toMatchObject({ status: 404 })
    for (const sent of [
      sextant.get('/resources/host'),
      sextant.get('/resources/server'),
      sextant.get(`/resources/server/${web.id}`),
      sextant.get(actionPath('host', HOST, 'drain')),
      sextant.post(actionPath('instance', web.id, 'liveMigrate')),
    ])
      expect(await problemOf(sent)).toMatchObject({ code: 'forbidden' })
  })

  await test.step('a hopeless move is refused, and one that Nova gives up on fails', async () => {
    expect((await refusal('server', web.id, 'evacuate')).detail).toContain('only while its host is down')
    expect((await refusal('server', web.id, 'migrate', { host: 'nowhere' })).errors).toEqual([
      { path: 'host', message: 'There is no host named nowhere.' },
    ])
    // The server asked for az-1, and this host is in az-2.
    const started = operator.post(actionPath('server', web.id, 'liveMigrate'), { host: 'compute-3' })
    const { error } = await operator.wait(await replyOf(started, operationSchema, 202))
    expect(error?.detail).toContain('left web where it was')
  })

  await test.step('a drain moves what it can, and names the rest', async () => {
    await operator.act('server', ill.id, 'resetState', { state: 'error' })
    await witness.waitForServer(db.id, 'SHUTOFF')
    const { steps, changes } = await preview('host', HOST, 'drain')
    expect(steps.slice(1, -1).map(({ label }) => label)).toEqual([
      'Cold-migrate db',
      'Confirm the migration of db',
      'Live-migrate web',
    ])
    expect(changes[0]?.warnings).toEqual([expect.stringContaining('ill cannot move: it is in error')])

    const started = operator.post(actionPath('host', HOST, 'drain'), { reason: 'New memory' })
    const drain = await operator.wait(await replyOf(started, operationSchema, 202))
    expect(drain.steps.slice(0, -1).filter(({ status }) => status !== 'succeeded')).toEqual([])
    expect(drain.error?.detail).toContain(`1 server is still on ${HOST}: ill.`)
    expect(await host.service()).toMatchObject({ status: 'disabled', disabled_reason: 'New memory' })
    expect([await host.hostOf(web.id), await host.hostOf(db.id)]).not.toContain(HOST)
    expect([await witness.server(web.id), await witness.server(db.id)]).toMatchObject([
      { status: 'ACTIVE' },
      { status: 'SHUTOFF' },
    ])
    // Its owners read their own server's part, and nothing of the others.
    const [excerpt] = await sextant.history('instance', web.id)
    expect(excerpt).toMatchObject({ id: drain.id, title: 'Live-migrate web', status: 'succeeded' })
    expect(JSON.stringify(excerpt)).not.toMatch(new RegExp(`${db.id}|${HOST}`))
  })

  await test.step('a server is evacuated from a host that is down, unless it is protected', async () => {
    await host.set({ forced_down: true })
    expect(await operator.read('host', HOST)).toMatchObject({ status: 'HOST_DOWN', outputs: { servers: 1 } })
    await sextant.put(`/resources/instance/${ill.id}/protection`, { protected: true })
    expect(await refusal('server', ill.id, 'evacuate')).toMatchObject({ code: 'protected' })
    await sextant.put(`/resources/instance/${ill.id}/protection`, { protected: false })
    expect(only((await preview('server', ill.id, 'evacuate')).changes).losses).toEqual([
      'Everything on the 1 GiB root disk of ill.',
    ])
    await operator.act('server', ill.id, 'evacuate')
    expect(await host.hostOf(ill.id)).not.toBe(HOST)
    expect(await witness.server(ill.id)).toMatchObject({ status: 'ACTIVE' })
  })

  await test.step('an admin in the project moves its instance, and members do not see work on hosts', async () => {
    const insider = await Sextant.signIn(host.user, project.id)
    const to = (await host.hostOf(web.id)) === 'compute-1' ? 'compute-2' : 'compute-1'
    await insider.act('instance', web.id, 'liveMigrate', { host: to })
    expect(await host.hostOf(web.id)).toBe(to)
    const { id } = await insider.act('host', HOST, 'disable', { reason: 'Dead fan' })
    expect(await problemOf(sextant.get(`/operations/${id}`))).toMatchObject({ code: 'forbidden' })
    const { items } = await replyOf(sextant.get('/operations?limit=1'), operationListSchema)
    expect(items).toMatchObject([{ title: 'Live-migrate instance web' }])
  })
})

test('a server whose project has been deleted still lists', async ({ admin, tenancy }) => {
  const doomed = await tenancy.addBareProject()
  const owner = await Witness.signIn(await tenancy.addAdmin(doomed), doomed.name)
  const { id } = await owner.bootServer('orphan', { networks: 'none' })
  tenancy.afterwards(() => admin.deleteServer(id))
  await admin.keystone.delete(`/projects/${doomed.id}`)

  expect(
    (await (await signInAtHome(admin)).list('server', { q: `deleted ${doomed.id}` })).items,
  ).toMatchObject([
    { id, name: 'orphan', projectDeleted: true, owner: `Deleted project ${doomed.id.slice(0, 8)}` },
  ])
})
