import { checkAccessibility, expect, test } from '../support/browser.ts'
import { newPublicKey } from '../support/changes.ts'
import { scopePath } from '../support/sextant.ts'
import { until } from '../support/until.ts'
import { only } from '../support/witness.ts'
import { publicKeyOf } from './ssh-key.ts'
import {
  act,
  apply,
  button,
  describeInstance,
  download,
  field,
  heading,
  panel,
  pick,
  region,
  review,
  row,
} from './steps.ts'

test('a server with a new key pair and a floating IP takes at most 9 clicks', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  // A second network, so that it too has to be chosen.
  await Promise.all([
    witness.createRouter(project.subnetId),
    witness.createNetwork('backend', '10.31.0.0/24'),
  ])
  const sent: string[] = []
  page.on('request', (request) => sent.push(request.postData() ?? ''))
  let clicks = 0
  await page.exposeFunction('countClick', () => (clicks += 1))
  await page.addInitScript(`addEventListener('pointerdown', () => countClick(), true)`)

  await page.goto(scopePath(project.id))
  await button(page, 'Launch instance').click()
  await expect(field(page, 'Name')).toBeFocused()
  await page.keyboard.type('web')
  await page.getByRole('combobox', { name: 'Image' }).click()
  await page.getByRole('option', { name: /^cirros / }).click()
  await page.getByRole('radio', { name: 'm1.tiny' }).click()
  await button(page, 'private').click()
  const file = await download(page, button(page, 'Create a key pair'))
  await page.getByRole('radio', { name: 'Allocate new' }).click()
  await expect(page.getByRole('combobox', { name: 'External network' })).toHaveValue('public')
  await expect(region(page, 'Quota after launch')).toContainText(/Instances.*0 → 1.*Floating IPs.*0 → 1/)
  await checkAccessibility(page)
  await review(page, 'Harmless')
  await expect(region(page, '4 changes')).toContainText('The new key pair web-key')
  await apply(page)
  await expect(heading(page, 'web')).toBeVisible()
  expect(clicks).toBe(9)

  const server = only(await witness.servers())
  expect(server).toMatchObject({ name: 'web', status: 'ACTIVE', key_name: 'web-key' })
  expect(only(await witness.keypairs()).public_key).toBe(`${publicKeyOf(file.text)} web-key`)
  expect(only(await witness.floatingIps()).port_id).toBe(only(await witness.ports(server.id)).id)
  expect(sent.join()).not.toContain('PRIVATE KEY')
})

test('two are launched at once, a retry reuses the new key pair, and one plan deletes both', async ({
  signedInPage: page,
  project,
  admin,
  witness,
}) => {
  await admin.setQuota(project.id, { instances: 0 })
  await page.goto(`${scopePath(project.id)}/instance?create=instance`)
  await describeInstance(page, 'node')
  await field(page, 'Count').fill('2')
  await download(page, button(page, 'Create a key pair'))
  await expect(region(page, 'Quota after launch')).toContainText('0 → 2, over the limit')
  await review(page, 'Harmless, but likely to be refused')
  await button(page, 'Apply').click()
  await page.getByRole('link', { name: 'Back to the form' }).click()
  await expect(page.getByRole('combobox', { name: 'Key pair' })).toHaveValue('node-key')

  await admin.setQuota(project.id, { instances: 2 })
  await review(page, 'Harmless')
  await expect(region(page, '2 changes')).toBeVisible()
  await apply(page)
  await expect(row(page, 'node-2')).toBeVisible()
  const servers = await witness.servers()
  expect(servers.map(({ name, key_name }) => `${name} ${key_name}`).toSorted()).toEqual([
    'node-1 node-key',
    'node-2 node-key',
  ])

  await page.goto(
    `${scopePath(project.id)}/instance?delete=instance&ids=${servers.map(({ id }) => id).join()}`,
  )
  await page.getByRole('checkbox', { name: 'I accept what is lost from node-1' }).check()
  await expect(button(page, 'Apply')).toBeDisabled()
  await page.getByRole('checkbox', { name: 'I accept all that is lost' }).check()
  await apply(page)
  expect(await witness.servers()).toEqual([])
})

test('another like this takes the settings, a free floating IP and user data from a file', async ({
  signedInPage: page,
  project,
  admin,
  witness,
}) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: newPublicKey() })
  const flavorRef = await witness.flavorId('m1.small')
  const [first, address] = await Promise.all([
    witness.bootServer('web', { flavorRef, key_name: 'laptop', metadata: { role: 'shop' } }),
    witness.createFloatingIp(),
    witness.createRouter(project.subnetId),
  ])
  // A snapshot needs the disk of the flavor that it was taken from.
  await witness.nova.post(`/servers/${first.id}/action`, { createImage: { name: 'golden' } })
  await until(
    'the snapshot to be stored',
    () => witness.glance.list('/images?name=golden&status=active', 'images'),
    (images) => images.length > 0,
  )
  await page.goto(`${scopePath(project.id)}/instance/${first.id}`)
  await act(page, 'web', 'Launch another like this')
  await expect(field(page, 'Name')).toHaveValue('web-copy')
  await expect(page.getByRole('radio', { name: 'm1.small' })).toBeChecked()
  const tiny = page.getByRole('radio', { name: 'm1.tiny' })
  await expect(tiny).toBeEnabled()
  await pick(page, 'Image', 'golden')
  await expect(tiny).toBeDisabled()
  await expect(tiny).toHaveAccessibleDescription(/^golden needs a disk of \d+ GiB/)
  await pick(page, 'Image', 'cirros')
  await page.getByRole('radio', { name: 'Use a free one' }).check()

  await button(page, 'First boot').click()
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Read user data from a file').click(),
  ])
  await chooser.setFiles({ name: 'disk.img', mimeType: 'text/plain', buffer: Buffer.alloc(2 ** 21) })
  await expect(panel(page).getByRole('alert')).toHaveText('disk.img is too large for this field: 2 MiB.')
  await chooser.setFiles({
    name: 'boot.sh',
    mimeType: 'text/plain',
    buffer: Buffer.from('\uFEFF#!/bin/sh\r\necho é\r\n'),
  })
  await expect(field(page, 'User data')).toHaveValue(/echo/)
  await review(page, 'Harmless')
  await apply(page)

  const { id } = only((await witness.servers()).filter(({ name }) => name === 'web-copy'))
  expect(await admin.server(id)).toMatchObject({
    image: { id: first.image.id },
    flavor: { original_name: 'm1.small' },
    key_name: 'laptop',
    metadata: { role: 'shop' },
    'OS-EXT-SRV-ATTR:user_data': Buffer.from('#!/bin/sh\necho é\n').toString('base64'),
  })
  expect(await witness.floatingIps()).toMatchObject([
    { id: address.id, port_id: only(await witness.ports(id)).id },
  ])
})
