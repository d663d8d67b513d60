import { EVENTS_PATH, quotaSchema, type ResourceList, type ScopeEvent, urlOf } from '@sextant/resources'

import { create, instanceInputs, newPublicKey } from '../support/changes.ts'
import { CLOUD, REGION, serverUrl } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, replyOf } from '../support/sextant.ts'

const names = ({ items }: ResourceList) => items.map((row) => row.name)

test('searches, sorts and pages', async ({ sextant, witness }) => {
  for (const name of ['web-2', 'db-1', 'web-1', 'cache', 'Web-3']) {
    await witness.nova.create('/os-keypairs', 'keypair', { name, public_key: newPublicKey() })
  }
  const sorted = ['cache', 'db-1', 'web-1', 'web-2', 'Web-3']
  expect(names(await sextant.list('keypair', { sort: 'name' }))).toEqual(sorted)
  expect(names(await sextant.list('keypair', { sort: '-name' }))).toEqual(sorted.toReversed())
  expect(await sextant.list('keypair', { q: 'WEB-', limit: '1' })).toMatchObject({
    total: 3,
    items: [{ name: 'web-1' }],
  })
  expect(names(await sextant.list('keypair', { q: 'name:db-1' }))).toEqual(['db-1'])
  expect(names(await sextant.list('keypair', { q: '.*(' }))).toEqual([])

  const pages: string[][] = []
  let cursor: string | null = null
  do {
    const page: ResourceList = await sextant.list('keypair', {
      sort: 'name',
      limit: '2',
      ...(cursor && { cursor }),
    })
    expect(page.total).toBe(5)
    pages.push(names(page))
    cursor = page.nextCursor
  } while (cursor && pages.length <= sorted.length)
  expect(pages).toEqual([sorted.slice(0, 2), sorted.slice(2, 4), sorted.slice(4)])
})

test('lists what the pickers offer, whoever made it', async ({ sextant, witness, project }) => {
  const server = await witness.bootServer('made-elsewhere')
  const [port] = await witness.ports(server.id)

  const expected = {
    instance: { id: server.id, name: 'made-elsewhere', status: 'ACTIVE', flavorName: 'm1.tiny' },
    image: { id: await witness.imageId('cirros'), name: 'cirros', status: 'active' },
    flavor: { id: await witness.flavorId('m1.small'), name: 'm1.small', vcpus: 1, ram: 2048, disk: 20 },
    availabilityZone: { name: 'az-2', available: true },
    network: { id: project.networkId, name: 'private', attachable: true, subnets: [project.subnetId] },
    subnet: { id: project.subnetId, cidr: '10.30.0.0/24', networkId: project.networkId },
    port: { id: port?.id, instanceId: server.id, attached: true, fixedIps: [port?.fixed_ips[0]?.ip_address] },
    securityGroup: { name: 'default' },
    clusterTemplate: { id: await witness.templateId(), name: 'kubernetes', public: true },
    project: { id: project.id, name: project.name },
  }
  for (const [kind, row] of Object.entries(expected)) {
    expect.soft((await sextant.list(kind)).items, kind).toContainEqual(expect.objectContaining(row))
  }
  expect((await sextant.list('network', { id: 'public' })).items).toMatchObject([
    { external: true, attachable: false },
  ])
  expect(await sextant.list('volume')).toMatchObject({ total: 0 })
  const quota = await replyOf(sextant.get('/quota'), quotaSchema)
  expect(quota.items).toContainEqual(expect.objectContaining({ name: 'ram', used: 512 }))
})

test('exports the matching rows as CSV that a spreadsheet can use', async ({ sextant, witness }) => {
  const [server] = await Promise.all([
    witness.bootServer('=1+1', { metadata: { role: 'web', note: 'a "b"' } }),
    witness.bootServer('other'),
  ])
  const csv = (query: string) => sextant.get(`/csv/instance?${query}`)
  const lines = async (query: string) => (await (await csv(query)).text()).trimEnd().split('\r\n')

  const [heading, line, ...rest] = await lines('q=-name:other&columns=name,imageId,ram,addresses,allMetadata')
  expect(heading).toBe('"Name","Image","Memory (MiB)","Addresses","All metadata"')
  expect(line).toMatch(/^"'=1\+1","cirros",512,"10\.30\.0\.\d+",".*note=a ""b""/)
  expect(rest).toEqual([])
  expect((await lines('sort=-name')).at(-1)).toContain(server.id)
  for (const column of ['colour', 'adminPass']) {
    expect(await problemOf(csv(`columns=name,${column}`))).toMatchObject({
      status: 400,
      detail: expect.stringContaining(column),
    })
  }
})

test('pushes operations and changed lists to the event stream', async ({ sextant, witness, project }) => {
  const path = urlOf(EVENTS_PATH, { cloud: CLOUD, projectId: project.id, region: REGION })
  const stream = await fetch(`${serverUrl()}${path}?kinds=instance`, { headers: { Cookie: sextant.cookie } })
  expect(stream.headers.get('Content-Type')).toContain('text/event-stream')
  let text = ''
  const ended = stream.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void (text += chunk) }))
  const events = () =>
    [...text.matchAll(/^data: ?(.*)\n/gm)].map(([, data = '']) => JSON.parse(data) as ScopeEvent)
  expect((await sextant.list('instance')).total).toBe(0)
  text = ''

  const { id } = await sextant.change(create('instance', instanceInputs('watched')))
  await expect
    .poll(events)
    .toContainEqual({ type: 'operation', operation: expect.objectContaining({ id, status: 'succeeded' }) })
  await expect.poll(events).toContainEqual({ type: 'list', kind: 'instance' })
  const [server] = await witness.servers()
  await expect
    .poll(async () => (await sextant.list('instance')).items)
    .toMatchObject([{ id: server?.id, status: 'ACTIVE' }])

  await sextant.send('DELETE', `/clouds/${CLOUD}/session`)
  await ended
  expect(events().at(-1)).toEqual({ type: 'signedOut' })
})

test('the page’s stream tells nothing of another project, and refuses a read that is not shared', async ({
  sextant,
  project,
}) => {
  const scope = { cloud: CLOUD, projectId: project.id, region: REGION }
  const foreign = { ...scope, projectId: '0'.repeat(32) }
  const watch = (watched: object) =>
    fetch(`${serverUrl()}/api/v1/events`, {
      method: 'POST',
      headers: { Cookie: sextant.cookie, 'Content-Type': 'application/json' },
      body: JSON.stringify({ watches: [watched] }),
    })
  const told = await (await watch({ scope: foreign, list: { kind: 'instance' } })).text()
  expect(told.match(/^data: .*/gm)).toEqual([
    `data: ${JSON.stringify({ type: 'signedOut', scope: foreign })}`,
  ])
  expect((await watch({ scope, read: { name: 'applyPlan', params: {}, query: {} } })).status).toBe(422)
  expect((await watch({ scope, list: { kind: 'colour' } })).status).toBe(404)
})
