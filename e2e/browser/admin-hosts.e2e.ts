import { checkAccessibility, expect, signIn, test } from '../support/browser.ts'
import { spareHost } from '../support/hosts.ts'
import { scopePath } from '../support/sextant.ts'
import { act, button, field, goTo, heading, panel, row } from './steps.ts'

const HOST = 'compute-5'

test('an admin enables a host and drains it, and a member sees none of that', async ({
  signedInPage: page,
  tenancy,
  project,
}) => {
  const host = await spareHost(HOST, tenancy, project)
  await page.goto(`${scopePath(project.id)}/host`)
  await expect(heading(page, 'Hosts are for administrators')).toBeVisible()
  await expect(page.getByRole('link', { name: /^(Hosts|Servers)$/ })).toHaveCount(0)

  await page.goto('about:blank')
  await signIn(page, host.user)
  await page.goto(`${scopePath(project.id)}/host`)
  await expect(row(page, HOST)).toContainText('Kept as a spare')
  await act(page, HOST, 'Enable')
  await expect(row(page, HOST)).toContainText('Up')
  const [web, ill] = await Promise.all([host.boot('web'), host.boot('ill', { networks: 'none' })])

  await page.getByRole('link', { name: HOST, exact: true }).click()
  await expect(row(page, 'web')).toContainText(project.name)
  await act(page, 'ill', 'Reset state')
  await page.getByRole('combobox', { name: 'State' }).selectOption('Error')
  await button(page, 'Reset state').click()
  await expect(row(page, 'ill')).toContainText('Error')

  await act(page, HOST, 'Drain')
  const dialog = page.getByRole('dialog', { name: `Drain ${HOST}` })
  await expect(dialog.getByRole('list', { name: 'Moves' })).toHaveText('Live-migrate web')
  await expect(dialog.getByRole('list', { name: 'Staying behind' })).toContainText('ill cannot move')
  await field(dialog, 'Reason').fill('Kernel upgrade')
  await checkAccessibility(page)
  await button(dialog, 'Drain').click()
  await expect(panel(page).getByRole('list', { name: 'Moved' })).toContainText('Live-migrate web')
  await expect(panel(page).getByRole('alert')).toContainText(`1 server is still on ${HOST}: ill.`)
  await checkAccessibility(page)
  expect(await host.service()).toMatchObject({ status: 'disabled', disabled_reason: 'Kernel upgrade' })
  expect(await host.hostOf(ill.id)).toBe(HOST)

  await button(page, 'Close panel').click()
  await goTo(page, 'Servers')
  await page.getByRole('searchbox').fill(project.name)
  await expect(page.getByRole('rowheader')).toHaveText(['ill', 'web'])
  await expect(row(page, 'web')).toContainText(await host.hostOf(web.id))
  await expect(row(page, 'web')).not.toContainText(HOST)
})
