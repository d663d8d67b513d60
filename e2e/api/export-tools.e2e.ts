/** Exports under the real tools. docs/export.md says how to run this. */
import { readFileSync, writeFileSync } from 'node:fs'

import { parse } from 'yaml'

import { adopt, create, instanceInputs, update } from '../support/changes.ts'
import { ON_LAB } from '../support/environment.ts'
import { exported, furnish, ODD_TEXT, PASSWORD, SCRIPT, textOf } from '../support/exports.ts'
import { expect, test } from '../support/fixtures.ts'
import { NETWORKING } from '../support/networking.ts'
import { scopePath, Sextant } from '../support/sextant.ts'
import { type Planned, planWithTofu, TOFU } from '../support/tofu.ts'

const INPUTS_FILE = process.env.SEXTANT_TEST_PULUMI_INPUTS

const VARIABLES = { web_admin_pass: PASSWORD, app_parameters_token: PASSWORD }

/** The paths in `value` that `shape` lacks. In a shape, the name of a type stands for any plain value or map. */
function strangers(value: unknown, shape: unknown, path: string): string[] {
  if (shape === undefined || Array.isArray(value) !== Array.isArray(shape)) return [path]
  if (typeof shape === 'string' || typeof value !== 'object') return []
  return Object.entries(value ?? {}).flatMap(([key, item]) =>
    strangers(item, (shape as Record<string, unknown>)[Array.isArray(shape) ? 0 : key], `${path}.${key}`),
  )
}

function expectPulumiNames(yaml: string): void {
  if (!INPUTS_FILE) return
  const known: Record<string, { inputs: object; required: string[] }> = JSON.parse(
    readFileSync(INPUTS_FILE, 'utf8'),
  )
  type Entry = { type: string; properties: object; options?: { ignoreChanges?: string[] } }
  for (const { type, properties, options } of Object.values<Entry>(parse(yaml).resources)) {
    const [, schema] = Object.entries(known).find(([token]) => token.replace(/\/.*:/, ':') === type) ?? []
    expect(strangers(properties, schema?.inputs, type)).toEqual([])
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(schema?.required ?? []))
    expect(Object.keys(schema?.inputs ?? {})).toEqual(expect.arrayContaining(options?.ignoreChanges ?? []))
  }
}

function expectOnlyImports(planned: Planned[], count: number): void {
  const others = planned.filter(({ change }) => !change.importing || change.actions.join() !== 'no-op')
  expect(others.map(({ address }) => address)).toEqual([])
  expect(planned).toHaveLength(count)
}

if (ON_LAB && TOFU)
  test('OpenTofu imports an export and plans no change', async ({
    tenancy,
    project,
    witness,
    sextant,
  }, info) => {
    const making = witness.createCluster('by-hand', { flavor_id: 'm1.small', labels: { a: 'b' } })
    await furnish(sextant, project)
    const template = {
      name: 'mine',
      coe: 'kubernetes',
      image: 'fedora-coreos',
      flavor: 'm1.small',
      masterFlavor: 'm1.small',
    }
    const cluster = {
      name: 'apps',
      clusterTemplateId: { $ref: 'mine' },
      labels: { a: 'b' },
      mergeLabels: true,
    }
    await sextant.change(
      adopt('cluster', (await making).uuid),
      create('clusterTemplate', { ...template, externalNetworkId: 'public', labels: { x: 'y' } }, 'mine'),
      create('cluster', cluster, 'apps'),
      // The old provider counts every group's nodes as the cluster's own.
      create('nodeGroup', { clusterId: { $ref: 'apps' }, name: 'big', nodeCount: 0, maxNodeCount: 3 }),
      create('instance', instanceInputs('plain', { powerState: 'shutoff' })),
    )
    const login = { ...project.member, projectId: project.id }
    expectOnlyImports(
      await planWithTofu(await exported(sextant, 'opentofu'), info.outputPath('member'), login, VARIABLES),
      23,
    )

    const account = await tenancy.addAdmin(project)
    const admin = await Sextant.signIn(account, project.id)
    const flavor = { name: tenancy.flavorName(), vcpus: 1, ram: 256, disk: 1, extraSpecs: { a: 'b' } }
    const { results } = await admin.change(
      create('flavor', flavor, 'flavor'),
      create('flavorAccess', { flavorId: { $ref: 'flavor' }, tenantId: project.id }),
      update('quotaSet', project.id, { cores: 77 }),
    )
    const resources = results.map(({ kind, id }) => ({ kind, id }))
    const ofAdmin = (format: string) => textOf(admin.post('/export', { format, resources }))

    expectOnlyImports(
      await planWithTofu(await ofAdmin('opentofu'), info.outputPath('admin'), { ...login, ...account }, {}),
      resources.length,
    )

    // An import ignores user data, so only a new resource shows how OpenTofu reads it.
    const texts = [SCRIPT, ODD_TEXT, `${ODD_TEXT}\r\n`, ' a\n\tb\n \n']
    const personalities = texts.map((content, index) => ({ file: `/${index}`, content }))
    const changes = [create('instance', instanceInputs('new', { personalities }))]
    const hcl = await textOf(sextant.post('/code', { format: 'opentofu', changes }))
    expect(await planWithTofu(hcl, info.outputPath('new'), login, {})).toMatchObject([
      { change: { after: { personality: expect.arrayContaining(personalities) } } },
    ])

    expectPulumiNames(await exported(sextant, 'pulumi-yaml'))
    expectPulumiNames(await ofAdmin('pulumi-yaml'))
    writeFileSync(info.outputPath('member/index.ts'), await exported(sextant, 'pulumi-ts'))
    writeFileSync(info.outputPath('admin/index.ts'), await ofAdmin('pulumi-ts'))
  })

if (ON_LAB && TOFU)
  test('OpenTofu imports networks, subnets, routers, ports, volumes and images', async ({
    project,
    sextant,
  }, info) => {
    const fixedIps = [{ subnetId: project.subnetId, ipAddress: '10.30.0.9' }]
    await sextant.change(
      ...NETWORKING,
      create('subnet', {
        networkId: project.networkId,
        cidr: '10.74.0.0/24',
        noGateway: true,
        enableDhcp: false,
      }),
      create('volume', { name: 'boot', size: 1, imageId: 'cirros', metadata: { a: 'b' } }, 'boot'),
      create('volume', { size: 2, sourceVolId: { $ref: 'boot' }, description: 'A copy' }),
      create('port', { name: 'side', networkId: project.networkId, fixedIps }, 'side'),
      create('routerInterface', { routerId: { $ref: 'router' }, portId: { $ref: 'side' } }),
    )
    const upload = await fetch(
      `${sextant.url}/api/v1${scopePath(project.id)}/image-uploads?name=mine&diskFormat=raw`,
      { method: 'PUT', body: new Uint8Array(4096), headers: { Cookie: sextant.cookie } },
    )
    expect(upload.ok).toBe(true)
    const login = { ...project.member, projectId: project.id }
    const planned = await planWithTofu(await exported(sextant, 'opentofu'), info.outputPath(), login, {})
    expectOnlyImports(planned, NETWORKING.length + 6)
    expectPulumiNames(await exported(sextant, 'pulumi-yaml'))
  })
