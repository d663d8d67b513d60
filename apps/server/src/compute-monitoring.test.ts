/** How VK Cloud's monitoring script is merged into the user data, judged by what Nova is left holding. */
import { afterAll, expect, test } from 'vitest'
import { parse } from 'yaml'

import { startConsole } from './test/console.ts'
import { furnish, INSTANCE } from './test/openstack.ts'

const app = await startConsole()
afterAll(() => app.close())
await furnish(app)

const [BASH, USER_BASH] = ['#!/bin/bash\nmonitor --on', '#!/bin/bash\necho "café: yes"']
const [PS1, USER_PS1] = ['#ps1\nStart-Monitor', '#ps1\nWrite-Host hello']
const CONFIG =
  '#cloud-config\nhostname: web\nwrite_files:\n  - path: /etc/motd\n    content: hi\nruncmd:\n  - uptime'
const LINUX = '/run/scripts/'
const WINDOWS = 'C:\\Program Files\\Cloudbase Solutions\\Cloudbase-Init\\LocalScripts\\'

const file = (path, content) => ({ path, permissions: '0777', content })
const monitor = file(`${LINUX}cloud-monitoring-script.sh`, BASH)
const windowsMonitor = file(`${WINDOWS}cloud-monitoring-script.ps1`, PS1)
const motd = { path: '/etc/motd', content: 'hi' }
const BOTH_BASH = {
  write_files: [file(`${LINUX}user-script.sh`, USER_BASH), monitor],
  runcmd: [
    ['bash', `${LINUX}user-script.sh`],
    ['bash', monitor.path],
  ],
}

const inputsOf = (script, userData, more) => ({
  ...INSTANCE,
  userData,
  cloudMonitoring: { script, serviceUserId: 'u-1' },
  ...more,
})

async function held(id) {
  const { server } = await app.openstack.nova(`/servers/${id}`)
  const userData = Buffer.from(server['OS-EXT-SRV-ATTR:user_data'] ?? '', 'base64').toString()
  return { userData, metadata: server.metadata }
}

/** As cloud-init reads it: in YAML 1.1, where an unquoted 0777 is a number. */
function configOf({ userData }) {
  expect(userData.split('\n')[0]).toBe('#cloud-config')
  return parse(userData, { version: '1.1' })
}

test.each([
  ['bash with bash', BASH, USER_BASH, BOTH_BASH],
  ['padded scripts', `\n ${BASH}\n`, `\n\n${USER_BASH}  \n`, BOTH_BASH],
  [
    'bash with a cloud-config',
    BASH,
    CONFIG,
    { hostname: 'web', write_files: [motd, monitor], runcmd: ['uptime', ['bash', monitor.path]] },
  ],
  [
    'bash with an empty cloud-config',
    BASH,
    '#cloud-config',
    { write_files: [monitor], runcmd: [['bash', monitor.path]] },
  ],
  [
    'bash with a cloud-config from Notepad',
    BASH,
    '\uFEFF#cloud-config\r\nhostname: web\r\n',
    { hostname: 'web', write_files: [monitor], runcmd: [['bash', monitor.path]] },
  ],
  [
    'ps1 with ps1',
    PS1,
    USER_PS1,
    { write_files: [file(`${WINDOWS}user-script.ps1`, USER_PS1), windowsMonitor] },
  ],
  [
    'ps1 with a cloud-config',
    PS1,
    CONFIG,
    { hostname: 'web', write_files: [motd, windowsMonitor], runcmd: ['uptime'] },
  ],
  [
    'ps1 with a runcmd that it need not extend',
    PS1,
    '#cloud-config\nruncmd: x',
    { write_files: [windowsMonitor], runcmd: 'x' },
  ],
])('merges %s', async (_, script, userData, expected) => {
  const inputs = inputsOf(script, userData)
  const id = await app.create('instance', inputs)
  expect(configOf(await held(id))).toEqual(expected)
  await app.expectSettled('instance', id, inputs)
})

test('leaves the meaning of the user’s own values alone', async () => {
  const own = '#cloud-config\nssh_pwauth: no\nmode: 0644\nword: "yes"\nbig: 12345678901234567890\n'
  const merged = await held(await app.create('instance', inputsOf(BASH, own)))
  expect(configOf(merged)).toMatchObject({ ssh_pwauth: false, mode: 0o644, word: 'yes' })
  expect(merged.userData).toContain('12345678901234567890')
})

test.each([undefined, ' \n'])('sends the script alone when the user data is %j', async (userData) => {
  const id = await app.create('instance', inputsOf('anything at all', userData, { metadata: { role: 'db' } }))
  expect(await held(id)).toEqual({
    userData: 'anything at all',
    metadata: { role: 'db', service_user_id: 'u-1' },
  })
})

test.each([
  ['bash with ps1', BASH, USER_PS1, /userData|cloudMonitoring/],
  ['ps1 with bash', PS1, USER_BASH, /userData|cloudMonitoring/],
  ['a first line with more on it', BASH, '#!/bin/bash -e\ntrue', /userData/],
  ['another shell', BASH, '#!/bin/sh\ntrue', /userData/],
  ['a script that is a cloud-config', CONFIG, USER_BASH, /cloudMonitoring/],
  ['broken YAML', BASH, '#cloud-config\na: [', /userData/],
  ['a cloud-config that is a list', BASH, '#cloud-config\n- a', /userData/],
  ['write_files that is no list', PS1, '#cloud-config\nwrite_files: x', /userData/],
  ['runcmd that is no list', BASH, '#cloud-config\nruncmd: {a: b}', /userData/],
  [
    'two that are too large together',
    `${BASH}\n${'#'.repeat(30_000)}`,
    `${USER_BASH}\n${'#'.repeat(30_000)}`,
    /userData|cloudMonitoring/,
  ],
])('refuses %s', async (_, script, userData, blamed) => {
  const problem = await app.plan({ action: 'create', kind: 'instance', inputs: inputsOf(script, userData) })
  expect(problem).toMatchObject({ status: 422, errors: [{ path: expect.stringMatching(blamed) }] })
  expect(JSON.stringify(problem)).not.toMatch(/monitor --on|Start-Monitor/)
})

test('keeps service_user_id for itself, through edits of the metadata', async () => {
  const metadata = { service_user_id: 'mine' }
  const inputs = inputsOf(BASH, undefined, { metadata })
  expect(await app.plan({ action: 'create', kind: 'instance', inputs })).toMatchObject({ status: 422 })

  const id = await app.create('instance', { ...inputs, metadata: { a: '1' } })
  expect(await app.plan({ action: 'update', kind: 'instance', id, inputs: { metadata } })).toMatchObject({
    status: 422,
  })
  const { shared } = await app.read('instance', id)
  await app.update('instance', id, { metadata: { b: '2' } }, { seen: shared })
  expect((await held(id)).metadata).toEqual({ b: '2', service_user_id: 'u-1' })
})

test('never shows the script, yet merges it again at a rebuild and a replace', async () => {
  const id = await app.create('instance', inputsOf(BASH, CONFIG))
  const { inputs } = await app.read('instance', id)
  expect(inputs).toMatchObject({
    userData: CONFIG,
    cloudMonitoring: { script: { $secret: true }, serviceUserId: 'u-1' },
  })
  await app.expectSettled('instance', id, inputs)

  await app.update('instance', id, { userData: USER_BASH })
  expect(configOf(await held(id))).toEqual(BOTH_BASH)
  const cloudMonitoring = { ...inputs.cloudMonitoring, serviceUserId: 'u-2' }
  const successor = await app.update('instance', id, { configDrive: true, cloudMonitoring })
  expect(configOf(await held(successor))).toEqual(BOTH_BASH)
  expect((await held(successor)).metadata).toEqual({ service_user_id: 'u-2' })
  expect(JSON.stringify(await app.send('/operations'))).not.toContain('monitor --on')

  await app.update('instance', successor, { cloudMonitoring: null })
  expect(await held(successor)).toEqual({ userData: USER_BASH, metadata: {} })
})
