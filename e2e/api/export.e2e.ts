import { execFile } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { promisify } from 'node:util'

import { type Inputs, operationSchema } from '@sextant/resources'
import { parse } from 'yaml'

import { create, instanceInputs, remove, update } from '../support/changes.ts'
import { exported, furnish, PASSWORD, textOf } from '../support/exports.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, Sextant } from '../support/sextant.ts'

interface Program {
  name: string
  config?: Inputs
  resources: Record<string, { type: string; properties: Inputs; options?: Inputs }>
}

const program = async (text: Promise<string>): Promise<Program> => parse(await text)

test('exports a project with references, import ids and no secrets @cloud-agnostic', async ({
  sextant,
  project,
  witness,
}) => {
  const ids = await furnish(sextant, project)
  const [hcl, ts, yaml] = await Promise.all([
    exported(sextant, 'opentofu'),
    exported(sextant, 'pulumi-ts'),
    exported(sextant, 'pulumi-yaml'),
  ])
  for (const text of [hcl, ts, yaml]) expect(text).not.toContain(PASSWORD)
  expect(hcl).toContain(`import {\n  to = openstack_compute_instance_v2.web\n  id = "${ids.web}"\n}`)
  expect(hcl).toMatch(/floating_ip = openstack_networking_floatingip_v2\.\w+\.address/)
  expect(hcl).toContain('# The provider has no accessIpV4 ("192.0.2.1").')
  expect(ts).toContain('const web = new openstack.compute.Instance("web", {')

  const whole: Program = parse(yaml)
  expect(whole).toMatchObject({ name: `${project.name}-export`, config: { webAdminPass: { secret: true } } })
  expect(whole.resources).toMatchObject({
    web: {
      properties: {
        flavorName: 'm1.tiny',
        keyPair: '${laptop.name}',
        networks: [{ name: 'private' }],
        schedulerHints: [{ group: '${spread.id}' }],
        userData: expect.stringContaining('echo $${HOME}'),
        region: 'RegionOne',
      },
      options: {
        import: ids.web,
        protect: true,
        ignoreChanges: expect.arrayContaining(['userData', 'networks']),
      },
    },
    legacy: { properties: { deleteDefaultRules: true } },
    'legacy-in-tcp': { type: 'openstack:networking:SecGroupRule', properties: { protocol: '6' } },
    'web-association': { properties: { portId: '${web-association-port.id}' }, options: { import: ids.ip } },
    app: { properties: { disableRollback: true, parameters: { size: '2', token: '${appParametersToken}' } } },
  })

  // A part is another program, and what one user entered is not another's to read.
  const reader = await Sextant.signIn(project.reader, project.id)
  const part = await program(exported(reader, 'pulumi-yaml', `&kind=instance&id=${ids.web},${ids.legacy}`))
  expect(part.name).toMatch(new RegExp(`^${project.name}-\\w{8}$`))
  expect(Object.values(part.resources).map(({ properties }) => properties)).toMatchObject([
    { blockDevices: [{ sourceType: 'volume', bootIndex: 0 }] },
    { userData: '${webUserData}', securityGroups: ['web'] },
  ])

  const stray = await witness.bootServer('stray')
  await witness.deleteServer(ids.legacy)
  const all = await exported(sextant, 'opentofu', '&all=true&kind=instance')
  expect(all).toContain(stray.id)
  expect(all).toMatch(/^# Left out: the instance a "b".* It no longer exists\.$/m)
  expect(await exported(sextant, 'opentofu')).not.toContain(stray.id)

  const refusals = ['kind=instance&id=none', 'id=none', 'kind=project', 'kind=nothing']
  const problems = await Promise.all(
    refusals.map((query) => problemOf(sextant.get(`/export?format=opentofu&${query}`))),
  )
  expect(problems.map(({ status }) => status)).toEqual([404, 422, 422, 422])
})

test('shows unfinished changes as code, and a plan as a call that works @cloud-agnostic', async ({
  sextant,
  witness,
}, info) => {
  const show = (format: string, ...changes: object[]) => textOf(sextant.post('/code', { format, changes }))
  const id = await sextant.create('instance', instanceInputs('db', { metadata: { old: '1' }, userData: 'a' }))
  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { theirs: '1' } })
  const template = 'heat_template_version: 2021-04-16\nparameters: { token: { type: string, hidden: true } }'
  const changes = [
    create('keypair', { name: 'new' }, 'key'),
    update('instance', id, {
      keyPair: { $ref: 'key' },
      metadata: { mine: 2 },
      userData: 'b',
      adminPass: PASSWORD,
    }),
    create('stack', {
      templateOpts: { Bin: template },
      environmentOpts: { Bin: `parameters: { token: ${PASSWORD} }` },
    }),
    create('stack', { templateOpts: { Bin: 'parameters: [' }, parameters: { token: PASSWORD } }),
    create('instance', { networks: [{}], blockDevices: 'x', flavorName: 'nope' }),
  ]
  const [yaml, curl] = await Promise.all([show('pulumi-yaml', ...changes), show('curl', ...changes)])
  expect(yaml + curl).not.toContain(PASSWORD)
  expect(yaml).toContain('# Still to fill in: publicKey.')
  const { db } = (parse(yaml) as Program).resources
  expect(db?.options).toEqual({ import: id })
  expect(db?.properties).toMatchObject({ name: 'db', keyPair: '${new-key-pair.name}', userData: 'b' })
  expect(db?.properties.metadata).toEqual({ theirs: '1', mine: '2' })
  expect(await show('opentofu', remove('instance', id))).toContain('# To delete the instance db,')

  const name = `it's "$(id)" \`id\``
  const plan = await sextant.plan(
    remove('instance', id),
    create('serverGroup', { name, policies: 'affinity' }),
  )
  expect(await textOf(sextant.get(`/plans/${plan.id}/code?format=pulumi-ts`))).toContain(
    'ServerGroup("it-s-id-id"',
  )
  const script = await textOf(sextant.get(`/plans/${plan.id}/code?format=curl`))
  const signedIn = `curl() { command curl -H 'Cookie: ${sextant.cookie}' "$@"; }`
  // Stands in for jq, which not every machine has.
  const jq = `jq() { if [ "$1" = -r ]; then cut -d '"' -f 4; fi; }`
  mkdirSync(info.outputPath(), { recursive: true })
  const { stdout } = await promisify(execFile)('sh', ['-c', [signedIn, jq, script].join('\n')], {
    cwd: info.outputPath(),
  })
  await sextant.succeed(operationSchema.parse(JSON.parse(stdout)))
  expect(await witness.servers()).toEqual([])
  expect(await witness.nova.list('/os-server-groups', 'server_groups')).toMatchObject([{ name }])
})
