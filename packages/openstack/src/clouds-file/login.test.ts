import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

import { expect, onTestFinished, test } from 'vitest'

import { loadLogin } from '../index.ts'

const CLOUDS = `clouds:
  mine:
    region_name: one
    auth: {auth_url: "https://id.example", username: ann, project_id: p1, user_domain_id: staff}
  other: {auth: {auth_url: "https://other.example"}}
`

test('flags beat variables, variables beat clouds.yaml, and what is missing is named', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'clouds-'))
  onTestFinished(() => rm(cwd, { recursive: true }))
  await writeFile(join(cwd, 'clouds.yaml'), CLOUDS)
  await writeFile(join(cwd, 'secure.yaml'), 'clouds: {mine: {auth: {password: 007}}}')
  await writeFile(join(cwd, 'server.yaml'), 'clouds: {served: {auth: {auth_url: "https://id.example"}}}')
  const load = (env, options) => loadLogin({ cwd, env: { HOME: cwd, ...env }, ...options })

  expect(await load({ OS_CLOUD: 'mine', OS_USERNAME: '' }, { file: 'server.yaml' })).toMatchObject({
    config: { name: 'mine', regions: ['one'], tls: { verify: true } },
    credentials: { username: 'ann', password: '007', userDomainId: 'staff' },
    project: { id: 'p1' },
  })
  const env = {
    OS_CLOUD: 'other',
    OS_PASSWORD: ' pw\r',
    OS_REGION_NAME: 'two',
    OS_INTERFACE: 'admin',
    OS_INSECURE: 'True',
  }
  const flags = { cloud: 'mine', 'project-name': 'web', 'project-domain-id': 'd', interface: 'internalURL' }
  expect(await load(env, { flags })).toMatchObject({
    config: { name: 'mine', regions: ['two'], interface: 'internal', tls: { verify: false } },
    credentials: { username: 'ann', password: ' pw' },
    project: { name: 'web', domain: { id: 'd' } },
  })

  const alone = { OS_AUTH_URL: 'https://id.example/v3/' }
  const secret = { OS_APPLICATION_CREDENTIAL_ID: 'a', OS_APPLICATION_CREDENTIAL_SECRET: 's' }
  expect(await load({ ...alone, ...secret })).toMatchObject({
    config: { name: '', authUrl: 'https://id.example/v3' },
    credentials: { method: 'applicationCredential', id: 'a', secret: 's' },
  })
  const bob = { ...alone, OS_USERNAME: 'bob' }
  expect((await load(bob, { askPassword: async () => 'typed' })).credentials.password).toBe('typed')
  await expect(load(bob)).rejects.toThrow('Set OS_PASSWORD')
  await expect(load({ ...bob, OS_CACERT: 'ca.pem' })).rejects.toThrow('ca.pem: there is no such file')
  await expect(load({})).rejects.toThrow(/--os-cloud.*has mine, other/)
  await expect(load({ OS_CLOUD: 'Mine' })).rejects.toThrow(/no cloud named “Mine”.*has mine, other/)
})
