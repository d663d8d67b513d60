import type { Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { newPublicKey } from '../support/changes.ts'
import { scopePath } from '../support/sextant.ts'
import { act, apply, button, download, field, goTo, panel, region, row } from './steps.ts'

const verdict = (page: Page) => region(page, 'Verdict')

async function command(page: Page, name: string) {
  await page.keyboard.press('Control+k')
  await page.getByRole('combobox', { name: 'Search or jump to' }).fill(name)
  await page.getByRole('option', { name, exact: true }).click()
}

test('a project is adopted, drifts, is put right, and tells its history', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const [web] = await Promise.all([
    witness.bootServer('web', { metadata: { role: 'web' } }),
    witness.nova.post('/os-keypairs', { keypair: { name: 'deploy', public_key: newPublicKey() } }),
  ])
  await page.goto(scopePath(project.id))
  await button(region(page, 'Drift'), 'Adopt the project').click()
  await expect(verdict(page)).toContainText('Leaves the cloud as it is')
  await expect(panel(page)).toContainText('Key pair deploy')
  await apply(page)
  await expect(region(page, 'Drift')).toContainText('No drift')

  await witness.nova.put(`/servers/${web.id}`, { server: { name: 'www' } })
  await witness.nova.post(`/servers/${web.id}/metadata`, { metadata: { role: 'db', other: 'theirs' } })
  await witness.nova.delete('/os-keypairs/deploy')
  await goTo(page, 'Instances')
  await expect(row(page, 'www')).toContainText('Drifted')
  await goTo(page, 'Drift')
  const drift = region(page, 'Drift of www')
  await expect(drift).toContainText(/web becomes www.*role=web.*role=db/)
  await expect(drift).not.toContainText('theirs')
  await expect(region(page, 'Drift of deploy')).toContainText('Missing')
  await checkAccessibility(page)

  await button(drift, 'Accept Name of www').click()
  await expect(verdict(page)).toContainText('Leaves the cloud as it is')
  await apply(page)
  await expect(drift).not.toContainText('becomes www')
  await button(page, 'Restore all').click()
  await apply(page)
  await expect(page.getByRole('heading', { name: 'No drift' })).toBeVisible()
  const restored = await witness.server(web.id)
  expect(restored).toMatchObject({ name: 'www', metadata: { role: 'web', other: 'theirs' } })
  expect(await witness.keypairs()).toMatchObject([{ name: 'deploy' }])

  await goTo(page, 'Activity')
  const entries = page.getByRole('list', { name: 'Operations' }).locator('> li')
  await expect(entries).toHaveCount(3)
  await entries.first().getByRole('button').click()
  await expect(entries.first()).toContainText(/role=db.*role=web/)
  await expect(button(entries.first(), 'Copy request ID').first()).toBeVisible()
  await checkAccessibility(page)
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('Key pairs')
  await page.reload()
  await expect(entries).toHaveCount(2)
  const { text } = await download(page, page.getByRole('link', { name: 'Export JSON' }))
  expect(JSON.parse(text)).toHaveLength(2)

  await page.goto(`${scopePath(project.id)}/instance/${web.id}`)
  await region(page, 'History')
    .getByRole('button', { name: /^Adopt/ })
    .last()
    .click()
  await button(page, 'Go back to this version').click()
  await expect(panel(page)).toContainText('www becomes web')
  await apply(page)
  expect(await witness.server(web.id)).toMatchObject({ name: 'web', metadata: { role: 'web' } })
})

test('a selection is adopted, protected and forgotten, and a pasted id adopted @cloud-agnostic', async ({
  signedInPage: page,
  project,
  sextant,
  witness,
  allowStatuses,
}) => {
  const [api] = await Promise.all([witness.bootServer('api'), witness.bootServer('db')])
  await page.goto(`${scopePath(project.id)}/instance`)
  const forAll = async (name: string) => {
    await page.getByRole('checkbox', { name: 'Select all' }).check()
    await button(region(page, 'Selection'), 'More').click()
    await page.getByRole('menuitem', { name, exact: true }).click()
  }
  const locks = page.getByRole('table').getByRole('img', { name: 'Protected' })

  await forAll('Adopt')
  await apply(page)
  await forAll('Protect')
  await expect(locks).toHaveCount(2)
  await button(page, 'Actions for db').click()
  await expect(page.getByRole('menuitem', { name: 'Forget' })).toHaveAccessibleDescription('It is protected')
  await page.keyboard.press('Escape')
  await act(page, 'api', 'Remove protection')
  await expect(locks).toHaveCount(1)
  await forAll('Forget')
  await expect(verdict(page)).toContainText('stop tracking api. Forgetting deletes nothing.')
  await apply(page)
  expect(await sextant.read('instance', api.id)).toMatchObject({ tracked: false, status: 'ACTIVE' })

  await row(page, 'api').getByRole('link', { name: 'api' }).click()
  await expect(page.getByText('Not tracked', { exact: true })).toBeVisible()
  await command(page, 'Adopt by import ID')
  allowStatuses(404)
  await field(page, 'Import ID').fill('nonesuch')
  await button(page, 'Review plan').click()
  await expect(field(page, 'Import ID')).toHaveAccessibleDescription(/nonesuch/)
  await field(page, 'Import ID').fill(` "${api.id}" `)
  await button(page, 'Review plan').click()
  await apply(page)
  await expect(page.getByText('Tracked', { exact: true })).toBeVisible()
})
