import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { stringify } from 'yaml'

import { ConfigError, loadClouds } from '../index.ts'
import { makeAuthority } from '../test/certificates.ts'
import { parseClouds } from './parse.ts'

async function load(files, { env = {}, ...options } = { file: 'clouds.yaml' }) {
  const cwd = await mkdtemp(join(tmpdir(), 'clouds-'))
  onTestFinished(() => rm(cwd, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(cwd, name)), { recursive: true })
    await writeFile(join(cwd, name), content)
  }
  return loadClouds({ cwd, env: { HOME: join(cwd, 'home'), ...env }, ...options })
}

const URL = 'https://id.example'
const one = (...lines) =>
  `clouds:\n  prod:\n    auth: {auth_url: "${URL}"}\n${lines.map((l) => `    ${l}\n`).join('')}`
const stored = { file: 'clouds.yaml', withCredentials: true }

const FULL = `
shared: &shared
  endpoint-type: internalURL
  insecure: Yes
clouds:
  my-Cloud:
    <<: *shared
    auth:
      auth_url: https://{region_name}.example/identity/v3/
      username: 1001
      password: 007
      domain_name: Staff
      tenant_name: 1e3
      project_id: ~
    region_name: two
    regions:
      - one
      - name: two
        values: {interface: admin}
    block_storage_endpoint_override: https://disks.example/
    Image_Interface: Public
`

test.each([
  ['as typed', FULL],
  ['with a BOM and CRLF', `\uFEFF${FULL.replaceAll('\n', '\r\n')}`],
  ['with CR', FULL.replaceAll('\n', '\r')],
])('reads a full entry %s', async (_how, source) => {
  const { clouds, warnings } = await load({ 'clouds.yaml': source }, stored)
  expect(warnings).toEqual([])
  expect(clouds).toMatchObject([
    {
      name: 'my-Cloud',
      authUrl: 'https://two.example/identity/v3',
      regions: ['two', 'one'],
      interface: 'internal',
      serviceInterfaces: { image: 'public' },
      endpointOverrides: { volume: 'https://disks.example' },
      regionEndpoints: [{ region: 'two', endpoints: { interface: 'admin' } }],
      tls: { verify: false },
      userDomain: 'Staff',
      defaultProject: { id: undefined, name: '1e3' },
      credentials: { method: 'password', username: '1001', password: '007', userDomain: 'Staff' },
    },
  ])
})

test('leaves credentials alone unless asked', async () => {
  expect(JSON.stringify((await load({ 'clouds.yaml': FULL })).clouds)).not.toContain('007')
})

test('searches as the CLI does', async () => {
  const home = { 'home/.config/openstack/clouds.yml': one() }
  const here = {
    ...home,
    'clouds.json': JSON.stringify({ clouds: { a: { auth: { auth_url: URL } } } }, null, '\t'),
  }
  expect((await load(home, {})).file).toMatch(/clouds\.yml$/)
  expect((await load(here, {})).file).toMatch(/clouds\.json$/)
  expect((await load({ ...here, mine: one() }, { env: { OS_CLIENT_CONFIG_FILE: 'mine' } })).file).toMatch(
    /mine$/,
  )
  await expect(load(here, { file: 'gone.yaml' })).rejects.toThrow('gone.yaml: there is no such file')
})

test('merges secure.yaml, but not one from elsewhere into a named file', async () => {
  const secure = 'clouds: {prod: {auth: {application-credential-secret: " s "}}}'
  const clouds = one('auth_type: v3applicationcredential', 'application_credential_id: 12')
  const merged = await load({ 'clouds.yaml': clouds, 'secure.yaml': secure }, stored)
  expect(merged.clouds[0].credentials).toEqual({ method: 'applicationCredential', id: '12', secret: ' s ' })
  const apart = await load({ 'clouds.yaml': clouds, 'home/.config/openstack/secure.yaml': secure }, stored)
  expect(apart.warnings).toEqual([expect.stringContaining('application_credential_secret is missing')])
})

test('an unsupported auth type matters only for stored credentials', async () => {
  const files = { 'clouds.yaml': one('auth_type: v3oidcpassword') }
  expect((await load(files)).warnings).toEqual([])
  expect((await load(files, stored)).warnings).toEqual([
    expect.stringContaining('"v3oidcpassword" is not supported'),
  ])
})

test('a broken cloud is skipped while another works', async () => {
  const { clouds, warnings } = await load({ 'clouds.yaml': `${one()}  old:\n    profile: vendor\n` })
  expect(clouds.map(({ name }) => name)).toEqual(['prod'])
  expect(warnings).toEqual([expect.stringContaining('cloud "old": auth.auth_url is missing')])
})

test('reads TLS files beside clouds.yaml and under ~, and checks that they fit', async () => {
  const { ca, issue } = await makeAuthority('ours')
  const { cert, key } = await issue()
  const files = {
    'etc/clouds.yaml': one('cacert: ca.pem', 'cert: ~/me.pem', 'key: ../me.key'),
    'etc/ca.pem': `\uFEFF${ca}`,
    'home/me.pem': cert,
    'me.key': key,
  }
  const options = { file: 'etc/clouds.yaml' }
  expect((await load(files, options)).clouds[0].tls).toEqual({ verify: true, ca, cert, key })
  await expect(load({ ...files, 'me.key': (await issue()).key }, options)).rejects.toThrow('belongs to cert')
  await expect(load({ ...files, 'etc/ca.pem': 'words' }, options)).rejects.toThrow('cacert holds no PEM')
})

test.each([
  [one('password: "hunter2'), /line \d: a quote/],
  [one('password: *hunter2'), /line 4: .*quotes/],
  [one('password: !hunter2'), /line 4: .*quotes/],
  [one('password: @hunter2'), /line 4: .*quotes/],
  [one('password: hunter2: x'), /line 4: .*quotes/],
  ['clouds:\n\tprod: hunter2', /line 2: .*tab/],
  [one('verify: hunter2'), /cloud "prod": verify must be true or false/],
  [one('interface: hunter2'), /cloud "prod": interface must be/],
  [one('regions: [[hunter2]]'), /cloud "prod": each of regions/],
  [one('cacert: gone.pem'), /cloud "prod": cacert .*gone.pem: there is no such file/],
  [one('key: "-----BEGIN hunter2"'), /cloud "prod": key must be the path/],
  [one().replace('//', '//ada:hunter2@'), /cloud "prod": auth_url must not hold/],
  [one().replace('https://', ''), /cloud "prod": auth_url must be a URL/],
  [one().replace('id.', '{region_name}.'), /region_name is missing/],
  ['', /nothing under a top-level "clouds:"/],
  [Buffer.from(`\uFEFF${one()}`, 'utf16le'), /save it as UTF-8/],
])('explains a mistake on one line without quoting it (%#)', async (source, expected) => {
  const error = await load({ 'clouds.yaml': source }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(ConfigError)
  expect(error.message).toMatch(expected)
  expect(error.message).toContain('clouds.yaml')
  expect(error.message).not.toMatch(/hunter2|\n/)
})

test('any password survives YAML and JSON', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.double().map(String)),
      (password) => {
        for (const write of [stringify, JSON.stringify]) {
          expect(parseClouds('f', write({ clouds: { a: { password } } })).get('a')).toEqual({ password })
        }
      },
    ),
    { seed: 1 },
  )
})

test('a damaged file is read or explained, never a crash', async () => {
  const edits = fc.array(fc.tuple(fc.nat(FULL.length), fc.nat(20), fc.string({ maxLength: 3 })), {
    maxLength: 3,
  })
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const source = changes.reduce(
        (text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut),
        FULL,
      )
      const outcome = await load({ 'clouds.yaml': source }, stored).catch((error) => error)
      expect(outcome instanceof ConfigError || outcome.clouds?.length > 0).toBe(true)
    }),
    { seed: 1, numRuns: 200 },
  )
})
