import type { Route } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { newPublicKey } from '../support/changes.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import {
  addMetadata,
  apply,
  button,
  describeInstance,
  field,
  goTo,
  panel,
  region,
  REQUEST_ID,
  review,
} from './steps.ts'

test('a quota refusal is foreseen, then explained, and the form comes back', async ({
  signedInPage: page,
  project,
  admin,
  witness,
}) => {
  await admin.setQuota(project.id, { instances: 0 })
  await page.goto(`${scopePath(project.id)}/instance?create=instance`)
  await describeInstance(page, 'one-too-many')
  await review(page, 'Harmless, but likely to be refused')
  await expect(panel(page)).toContainText('Instances: 1 needed, 0 allowed.')
  await button(page, 'Apply').click()

  await expect(page.getByRole('alert')).toContainText(/quota exceeded for instances/i)
  await expect(page.getByRole('alert')).toContainText(REQUEST_ID)
  await checkAccessibility(page)
  expect(await witness.servers()).toEqual([])

  await page.getByRole('link', { name: 'Back to the form' }).click()
  await expect(field(page, 'Name')).toHaveValue('one-too-many')
  await expect(page.getByRole('combobox', { name: 'Image' })).toHaveValue('cirros')
  await expect(page.getByRole('radio', { name: 'm1.tiny' })).toBeChecked()

  await admin.setQuota(project.id, { instances: 1 })
  await review(page, 'Harmless')
  await apply(page)
  expect(only(await witness.servers()).name).toBe('one-too-many')
})

test('a failed build shows Nova’s fault everywhere, and the tray leads back to the form', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  await page.goto(`${scopePath(project.id)}/instance?create=instance`)
  await describeInstance(page, 'doomed')
  await addMetadata(page, 'lab_fail', 'true')
  await review(page, 'Harmless')
  await button(page, 'Apply').click()

  await expect(page.getByRole('alert')).toContainText(REQUEST_ID)
  const fault = only(await witness.servers()).fault?.message ?? 'Nova gave no fault.'
  await expect(page.getByRole('alert')).toContainText(fault)
  await page.getByRole('list', { name: 'Made, and kept' }).getByRole('link', { name: 'doomed' }).click()
  await expect(page.getByRole('main')).toContainText(fault)
  await goTo(page, 'Dashboard')
  await expect(region(page, 'Needs attention')).toContainText(fault)

  await button(page, 'Operations').click()
  await checkAccessibility(page)
  await page.getByRole('link', { name: 'Back to the form' }).click()
  await expect(field(page, 'Name')).toHaveValue('doomed')
  await expect(field(page, 'Metadata key 1')).toHaveValue('lab_fail')
})

test('errors land on their fields, folded ones too, and a dirty form asks before it closes @cloud-agnostic', async ({
  signedInPage: page,
  project,
}) => {
  await page.goto(`${scopePath(project.id)}/instance?create=instance`)
  await expect(page.getByRole('combobox', { name: 'Network', exact: true })).toHaveValue('private')
  await page.keyboard.press('Escape')
  await expect(panel(page)).toBeHidden()

  await button(page, 'Launch instance').click()
  await addMetadata(page, 'no/slashes', 'x')
  await button(page, 'Metadata and tags').click()
  await button(page, 'Review plan').click()
  await expect(field(page, 'Name')).toBeFocused()
  await expect(field(page, 'Name')).toHaveAccessibleDescription('This is required.')
  await expect(page.getByRole('combobox', { name: 'Image' })).toHaveAccessibleDescription('Choose an image.')
  await expect(page.getByRole('group', { name: 'Metadata' })).toHaveAccessibleDescription(
    /^Keys take letters/,
  )
  await checkAccessibility(page)

  await page.keyboard.press('Escape')
  await button(page, 'Keep editing').click()
  await expect(field(page, 'Metadata key 1')).toHaveValue('no/slashes')
  await button(page, 'Cancel').click()
  await button(page, 'Discard').click()
  await expect(panel(page)).toBeHidden()
})

test('a private key is stopped in the page, and the server’s refusal lands on its field', async ({
  signedInPage: page,
  project,
  witness,
  allowStatuses,
}) => {
  allowStatuses(422)
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'taken', public_key: newPublicKey() })
  const sent: string[] = []
  page.on('request', (request) => sent.push(request.postData() ?? ''))
  await page.goto(`${scopePath(project.id)}/keypair?create=keypair`)
  await field(page, 'Name').fill('taken')
  await field(page, 'Public key').fill('-----BEGIN OPENSSH PRIVATE KEY-----')
  await button(page, 'Review plan').click()
  await expect(field(page, 'Public key')).toHaveAccessibleDescription(/This is a private key/)

  const key = newPublicKey()
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a .pub file').click(),
  ])
  await chooser.setFiles({ name: 'id.pub', mimeType: 'text/plain', buffer: Buffer.from(`\uFEFF${key}\r\n`) })
  await expect(field(page, 'Public key')).toHaveValue(key)
  await button(page, 'Review plan').click()
  await expect(field(page, 'Name')).toHaveAccessibleDescription(/already/)

  await field(page, 'Name').fill('free')
  await review(page, 'Harmless')
  await apply(page)
  expect(await witness.keypairs()).toContainEqual(expect.objectContaining({ name: 'free', public_key: key }))
  expect(sent.join()).not.toContain('PRIVATE KEY')
})

test('a plan that the cloud has overtaken is made again, not applied', async ({
  signedInPage: page,
  project,
  witness,
  allowStatuses,
}) => {
  allowStatuses(409)
  const { id } = await witness.bootServer('first')
  await page.goto(`${scopePath(project.id)}/instance?edit=instance&id=${id}`)
  await review(page, 'Nothing changes')
  await expect(button(page, 'Apply')).toBeHidden()
  await button(page, 'Back').click()
  await field(page, 'Name').fill('mine')
  await review(page, 'Harmless')

  await witness.nova.put(`/servers/${id}`, { server: { name: 'theirs' } })
  await button(page, 'Apply').click()
  await expect(page.getByRole('alert')).toContainText('This is a fresh plan')
  await expect(region(page, 'Change')).toContainText('theirs becomes mine')
  expect((await witness.server(id)).name).toBe('theirs')
  await apply(page)
  expect((await witness.server(id)).name).toBe('mine')
})

test('a failure after the panel was closed comes as a toast that leads back to the form @cloud-agnostic', async ({
  signedInPage: page,
  project,
  admin,
}) => {
  await admin.setQuota(project.id, { instances: 0 })
  await page.goto(`${scopePath(project.id)}/instance?create=instance`)
  await describeInstance(page, 'unwatched')
  await review(page, 'Harmless, but likely to be refused')
  // The request waits here, so that the panel is closed however quickly the cloud refuses.
  let held: Route | undefined
  await page.route('**/apply', (route) => (held = route))
  await button(page, 'Apply').click()
  await button(page, 'Close panel').click()
  await expect(panel(page)).toBeHidden()
  await expect.poll(() => held).toBeDefined()
  await held?.continue()

  await expect(region(page, 'Notifications')).toContainText(/unwatched.*quota exceeded/i)
  await button(page, 'Back to the form').click()
  await expect(field(page, 'Name')).toHaveValue('unwatched')
})
