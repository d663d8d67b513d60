import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto'

import type { Page } from '@playwright/test'
import type { Resource } from '@sextant/resources'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { ONE_USE } from '../support/environment.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import { act, addVolume, apply, button, field, heading, pick, region, review, row } from './steps.ts'

async function deleteRow(page: Page, list: string) {
  await region(page, list)
    .getByRole('button', { name: /^Actions for/ })
    .click()
  await page.getByRole('menuitem', { name: 'Delete' }).click()
  await expect(region(page, 'Verdict')).toBeVisible()
  for (const box of await region(page, 'Verdict').getByRole('checkbox').all()) await box.check()
  await apply(page)
  await expect(region(page, list)).toContainText('None.')
}

test('a volume and a floating IP come and go without leaving the instance’s page', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const [server, { floating_ip_address: outside }] = await Promise.all([
    witness.bootServer('web'),
    witness.createFloatingIp(),
    witness.createRouter(project.subnetId),
  ])
  const port = only(await witness.ports(server.id))
  const inside = only(port.fixed_ips).ip_address
  const address = `${scopePath(project.id)}/instance/${server.id}`
  await page.goto(address)
  await expect(region(page, 'Overview')).toContainText(`ssh cirros@${inside}`)
  await expect(region(page, 'Configuration')).toContainText(/cirros.*m1\.tiny.*default/)
  await expect(region(page, 'Configuration')).not.toContainText(/Config drive|Power state/)
  await expect(region(page, 'Interfaces')).toContainText('private')

  await addVolume(page, 'data')
  await expect(region(page, 'Volumes')).toContainText(/data.*1 GiB/)
  const volume = only(await witness.cinder.list('/volumes', 'volumes'))
  expect((await witness.volume(volume.id)).attachments).toMatchObject([{ server_id: server.id }])

  await button(page, 'Add to Floating IPs').click()
  await pick(page, 'Floating IP', outside)
  await review(page, 'Harmless')
  await apply(page)
  await expect(region(page, 'Floating IPs')).toContainText(outside)
  expect(only(await witness.floatingIps()).port_id).toBe(port.id)
  await expect(region(page, 'Overview')).toContainText(`ssh cirros@${outside}`)
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await button(page, 'Copy SSH command').click()
  await expect(button(page, 'Copied')).toBeVisible()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`ssh cirros@${outside}`)
  await checkAccessibility(page)

  await deleteRow(page, 'Volumes')
  await witness.waitForVolume(volume.id, 'available')
  await deleteRow(page, 'Floating IPs')
  expect(only(await witness.floatingIps()).port_id).toBeNull()
  await expect(region(page, 'Overview')).not.toContainText(outside)
  await expect(page).toHaveURL(address)
})

test('the console, actions, and a history that includes what others did', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { id } = await witness.bootServer('web')
  await page.goto(`${scopePath(project.id)}/instance/${id}`)

  await test.step('search the log', async () => {
    const { output } = await witness.nova.post<{ output: string }>(`/servers/${id}/action`, {
      'os-getConsoleOutput': {},
    })
    const [first = '', second = ''] = output.split('\n')
    await button(page, 'Console log').click()
    await expect(page.getByRole('log')).toContainText(first)
    await page.getByRole('searchbox', { name: 'Search the log' }).fill(second.toLowerCase())
    await expect(page.getByRole('log')).toHaveText(second)
    await button(page, 'Console log').click()
  })

  await test.step('open the remote console', async () => {
    // Neither cloud has a console to connect to, so the new tab gets a stand-in and no request leaves.
    const { origin } = new URL(page.url())
    await page.context().route(
      (url) => url.origin !== origin,
      (route) => route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
    )
    const [tab] = await Promise.all([page.waitForEvent('popup'), button(page, 'Open remote console').click()])
    await tab.waitForURL(/token/)
    expect(await tab.evaluate(() => window.opener)).toBeNull()
    await tab.close()
  })

  const finished = (title: RegExp) => expect(region(page, 'History')).toContainText(title)
  await test.step('pause, and find the way back in the menu', async () => {
    await act(page, 'web', 'More')
    await expect(page.getByRole('menuitem', { name: 'Shelve' })).toBeVisible()
    await checkAccessibility(page)
    await page.getByRole('menuitem', { name: 'Pause' }).click()
    await button(page.getByRole('dialog', { name: 'Pause web?' }), 'Pause').click()
    await finished(/Pause instance web Succeeded/)
    expect((await witness.server(id)).status).toBe('PAUSED')
    await button(page, 'Actions for web').click()
    await expect(page.getByRole('menuitem', { name: 'Unpause' })).toBeEnabled()
    await page.keyboard.press('Escape')
    await witness.nova.post(`/servers/${id}/action`, { unpause: null })
    await expect(page.getByTitle('ACTIVE', { exact: true })).toHaveText('Active')
  })

  await test.step('take a snapshot', async () => {
    await act(page, 'web', 'Snapshot')
    await button(page, 'Snapshot').click()
    await expect(field(page, 'Image name')).toHaveAccessibleDescription('This is required.')
    await field(page, 'Image name').fill(` ${project.name} `)
    await button(page, 'Snapshot').click()
    await finished(/Snapshot instance web Succeeded/)
    expect(await witness.glance.list(`/images?name=${project.name}`, 'images')).toMatchObject([
      { status: 'active' },
    ])
  })

  await finished(/Snapshot instance web.*Unpause outside Sextant.*Pause instance web.*Create outside Sextant/)
  await expect(region(page, 'History').getByText('outside Sextant')).toHaveCount(2)
})

test('a Windows password is decrypted by a key that stays in the browser @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { id } = await witness.bootServer('windows')
  const [right, wrong] = [1, 2].map(() =>
    generateKeyPairSync('rsa', { modulusLength: 2048 })
      .privateKey.export({ type: 'pkcs1', format: 'pem' })
      .toString(),
  ) as [string, string]
  const passwordData = publicEncrypt(
    { key: right, padding: constants.RSA_PKCS1_PADDING },
    Buffer.from('Tr0ub4dor&3'),
  ).toString('base64')
  // Only a guest can store a password, and no guest runs here.
  await page.route(`**/resources/instance/${id}?*`, async (route) => {
    const headers = { ...route.request().headers(), ...ONE_USE }
    const resource: Resource = await (await route.fetch({ headers })).json()
    await route.fulfill({ json: { ...resource, outputs: { ...resource.outputs, passwordData } } })
  })
  const writes: string[] = []
  page.on('request', (request) => request.method() !== 'GET' && writes.push(request.url()))

  await page.goto(`${scopePath(project.id)}/instance/${id}`)
  await expect(heading(page, 'windows')).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText(passwordData)
  await button(page, 'Decrypt password').click()
  await field(page, 'Private key').fill(wrong)
  await button(page, 'Decrypt').click()
  await expect(page.getByRole('alert')).toContainText('This key does not fit')

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a key file').click(),
  ])
  const buffer = Buffer.from(`\uFEFF${right.replaceAll('\n', '\r\n')}`)
  await chooser.setFiles({ name: 'id_rsa', mimeType: 'text/plain', buffer })
  await expect(page.getByRole('dialog').getByRole('code')).toHaveText('Tr0ub4dor&3')
  expect(writes.filter((url) => !url.endsWith('/events'))).toEqual([])
  await page.unrouteAll({ behavior: 'wait' })
})

test('a security group’s page names the group that a rule is limited to', async ({
  signedInPage: page,
  project,
  witness: { neutron },
}) => {
  const group = (name: string) => neutron.create('/security-groups', 'security_group', { name })
  const [web, database] = [await group('web'), await group('database')]
  await neutron.create('/security-group-rules', 'security_group_rule', {
    security_group_id: database.id,
    direction: 'ingress',
    protocol: 'tcp',
    port_range_min: 5432,
    port_range_max: 5432,
    remote_group_id: web.id,
  })
  await page.goto(`${scopePath(project.id)}/securityGroup`)
  await row(page, 'database').getByRole('link').click()
  await expect(region(page, 'Ingress').getByRole('listitem')).toHaveText(['TCP 5432 from group web'])
  await expect(region(page, 'Egress')).toContainText('All traffic to anywhere (IPv4)')
  await expect(page.getByText('TCP 5432')).toHaveCount(1)
})
