/** Runs OpenTofu with version 1.31 of the provider, which is the one that conda-forge has. */
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'

import { type Account, authUrl } from './environment.ts'

/** A conda environment with opentofu and terraform-provider-openstack. */
export const TOFU = process.env.SEXTANT_TEST_TOFU ?? ''

/** Takes out what the provider has learned since. */
function forOldProvider(hcl: string): string {
  const isQuota = (block: string) => block.includes('compute_quotaset_v2')
  return hcl
    .replace(/source .*\n.*version = .*/, 'source = "registry.terraform.io/hashicorp/openstack"')
    .replaceAll(/(, )?volume_retype_policy/g, '')
    .split(/(?<=^}\n)/m)
    .filter((block) => !block.includes('containerinfra_nodegroup_v1'))
    .map((block) => (isQuota(block) ? block.replace(/^ +region .*\n|\/RegionOne/m, '') : block))
    .map((block) => (block.includes('_cluster_v1') ? block.replace(/^ +master_lb_enabled .*\n/m, '') : block))
    .join('')
}

/** It also looks for Cinder under the name volumev2, so it signs in through a Keystone that adds the name. */
async function startKeystone() {
  const server = createServer((request, response) => {
    const relay = async () => {
      const call = {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: await text(request),
      }
      const reply = await fetch(`${authUrl()}/auth/tokens`, call)
      const body = (await reply.json()) as { token: { catalog: { type: string }[] } }
      const { catalog } = body.token
      catalog.push({ ...catalog.find(({ type }) => type === 'volumev3'), type: 'volumev2' })
      response.writeHead(reply.status, { 'X-Subject-Token': reply.headers.get('X-Subject-Token') ?? '' })
      response.end(JSON.stringify(body))
    }
    relay().catch(() => response.writeHead(502).end())
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v3` }
}

export interface Planned {
  address: string
  change: { actions: string[]; importing?: object; after: Record<string, unknown> }
}

/** Checks the layout, validates and plans. Gives what the plan would do to each resource. */
export async function planWithTofu(
  hcl: string,
  folder: string,
  login: Account & { projectId: string },
  variables: Record<string, string>,
): Promise<Planned[]> {
  const keystone = await startKeystone()
  const env = {
    TF_CLI_CONFIG_FILE: '/dev/null',
    CHECKPOINT_DISABLE: '1',
    OS_AUTH_URL: keystone.url,
    OS_USERNAME: login.name,
    OS_PASSWORD: login.password,
    OS_USER_DOMAIN_ID: 'default',
    OS_PROJECT_ID: login.projectId,
    ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [`TF_VAR_${name}`, value])),
  }
  const tofu = async (command: string, ...args: string[]) =>
    (await promisify(execFile)(join(TOFU, 'bin/tofu'), [command, '-no-color', ...args], { cwd: folder, env }))
      .stdout
  try {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'main.tf'), hcl)
    await tofu('fmt', '-check')
    writeFileSync(join(folder, 'main.tf'), forOldProvider(hcl))
    await tofu('init', `-plugin-dir=${join(TOFU, 'plugins')}`)
    await tofu('validate')
    writeFileSync(join(folder, 'plan.txt'), await tofu('plan', '-input=false', '-out=plan'))
    return (JSON.parse(await tofu('show', '-json', 'plan')) as { resource_changes: Planned[] })
      .resource_changes
  } finally {
    keystone.server.close()
  }
}
