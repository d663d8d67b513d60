import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

import { driftSchema, planSchema, problemSchema } from '@sextant/resources'

import { authUrl, CLOUD, REGION, runFolder, serverBundle } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { verifyKubeconfig } from '../support/kubeconfig.ts'
import type { Project } from '../support/project.ts'
import { only } from '../support/witness.ts'

/** The command as cron would run it: an openrc file's variables, the running server's store, and no terminal. */
function commandFor({ name, member }: Project) {
  const env = {
    HOME: runFolder(),
    SEXTANT_DATA: join(runFolder(), 'data'),
    OS_AUTH_URL: authUrl(),
    OS_USERNAME: member.name,
    OS_PASSWORD: member.password,
    OS_PROJECT_NAME: name,
    OS_REGION_NAME: REGION,
    TEAM: 'blue',
  }
  return async (args: string[], input: string | Buffer = '') => {
    const child = spawn(process.execPath, [serverBundle(), ...args], { env })
    child.stdin.end(input)
    const [output, told] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
    return { code: child.exitCode, output, told }
  }
}

const PROGRAM = `name: site
config:
  team: {type: string}
resources:
  web:
    type: openstack:compute:Instance
    properties:
      name: web
      flavorName: m1.tiny
      imageName: cirros
      networks: [{name: private}]
      metadata: {team: "\${team}"}
`

test('a script applies a program, finds drift and exports, on the state that the server shows', async ({
  project,
  sextant,
  witness,
}, info) => {
  const run = commandFor(project)
  const file = info.outputPath('Pulumi.yaml')
  await writeFile(file, `\uFEFF${PROGRAM.replaceAll('\n', '\r\n')}`, 'utf16le')
  const [applied, mistaken] = await Promise.all([
    run(['apply', file, '--config-env', 'team=TEAM']),
    run(
      ['plan', '-', '--config', 'team=red', '--json'],
      PROGRAM.replace('flavorName', 'flavour').replace('metadata', 'meta'),
    ),
  ])
  expect(applied).toMatchObject({ code: 0, output: expect.stringContaining('+ create instance web') })
  expect(applied.told).toMatch(new RegExp(`^Cloud ${CLOUD}, [^]*done +Launch web`))
  expect(mistaken).toMatchObject({ code: 1, told: expect.stringMatching(/<stdin>:9: [^]*<stdin>:12: /) })
  expect(problemSchema.parse(JSON.parse(mistaken.output)).code).toBe('invalid')
  const { id, metadata } = only(await witness.servers())
  expect(metadata).toEqual({ team: 'blue' })
  expect(await sextant.read('instance', id)).toMatchObject({ tracked: true })

  const [clean, elsewhere, exported] = await Promise.all([
    run(['drift']),
    run(['drift', '--cloud-name', 'another']),
    run(['export', '--format', 'pulumi-yaml']),
  ])
  expect(clean).toMatchObject({ code: 0, output: 'Checked 1 resource: no drift.\n' })
  expect(elsewhere.told).toContain(`1 resource tracked under the cloud name ${CLOUD}`)
  const again = planSchema.parse(JSON.parse((await run(['plan', '-', '--json'], exported.output)).output))
  expect(again.changes).toMatchObject([{ id, effect: 'none' }])

  await witness.nova.put(`/servers/${id}`, { server: { name: 'by-hand' } })
  const emptied = 'name: site\nresources: {}\n'
  const [drifted, refused] = await Promise.all([run(['drift', '--json']), run(['apply', '-'], emptied)])
  expect(drifted.code).toBe(2)
  expect(driftSchema.parse(JSON.parse(drifted.output)).items).toMatchObject([
    { id, state: 'changed', fields: [{ path: 'name', from: 'web', to: 'by-hand' }] },
  ])
  expect(refused).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^What is lost/),
    told: expect.stringContaining('--yes'),
  })
  expect(await witness.servers()).toHaveLength(1)
  expect(await run(['apply', '-', '--yes'], emptied)).toMatchObject({ code: 0 })
  expect(await witness.servers()).toEqual([])
})

test('a kubeconfig is written for its owner alone, and over no file unasked @cloud-agnostic', async ({
  project,
  witness,
}, info) => {
  const run = commandFor(project)
  const file = info.outputPath('config')
  await writeFile(file, 'other clusters', { mode: 0o644 })
  const args = ['kubeconfig', 'apps', '--output', file]
  const [{ uuid }, refused] = await Promise.all([witness.createCluster('apps'), run(args)])
  expect([refused.code, await readFile(file, 'utf8')]).toEqual([1, 'other clusters'])
  expect(await run([...args, '--yes'])).toMatchObject({ code: 0, output: '' })
  expect((await stat(file)).mode & 0o777).toBe(0o600)
  await verifyKubeconfig(await readFile(file, 'utf8'), witness, uuid)
})
