import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { apply, button, region, row } from './steps.ts'

test('a selection is stopped and deleted, with a result for each row', async ({
  signedInPage: page,
  project,
  sextant,
  witness,
  allowStatuses,
}) => {
  const [api, db, web] = await Promise.all([
    witness.bootServer('api'),
    witness.bootServer('db'),
    witness.bootServer('web'),
  ])
  await sextant.put(`/resources/instance/${db.id}/protection`, { protected: true })
  await page.goto(`${scopePath(project.id)}/instance?sort=name`)
  const selection = region(page, 'Selection')
  const results = page.getByRole('list', { name: 'Results' }).getByRole('listitem')
  const selectAll = page.getByRole('checkbox', { name: 'Select all' })

  await expect(page.getByRole('rowheader')).toHaveText(['api', 'db', 'web'])
  await selectAll.check()
  await expect(button(selection, 'Start')).toBeDisabled()
  await witness.nova.post(`/servers/${db.id}/action`, { 'os-stop': null })
  await expect(row(page, 'db')).toContainText('Stopped')
  await expect(selection).toContainText('3 selected')
  await checkAccessibility(page)

  await button(selection, 'Stop').click()
  await button(page.getByRole('dialog', { name: 'Stop 2 instances?' }), 'Stop').click()
  await expect(results).toHaveText(['api Done', 'db Skipped: Not while stopped', 'web Done'])
  expect((await witness.servers()).map(({ status }) => status)).toEqual(['SHUTOFF', 'SHUTOFF', 'SHUTOFF'])

  // The page still takes this one for stopped, so it is the server that refuses.
  allowStatuses(409)
  await page.route(`**/${api.id}/actions/start`, async (route) => {
    await sextant.act('instance', api.id, 'start')
    await route.continue()
  })
  await expect(page.getByRole('cell', { name: 'Stopped', exact: true })).toHaveCount(3)
  await page.getByRole('checkbox', { name: 'Select api' }).check()
  await page.getByRole('checkbox', { name: 'Select web' }).check()
  await button(selection, 'Start').click()
  await expect(results).toHaveText([/^api Failed: .*active/i, 'web Done'])
  expect((await witness.server(web.id)).status).toBe('ACTIVE')

  await selectAll.check()
  await button(selection, 'Delete').click()
  await expect(region(page, 'Verdict')).toContainText(/api.*web/)
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('db is left out. It is protected.')
  for (const box of await region(page, 'Verdict').getByRole('checkbox').all()) await box.check()
  await apply(page)
  await expect(results).toHaveText(['api Done', 'db Skipped: It is protected', 'web Done'])
  await expect(page.getByRole('rowheader')).toHaveText(['db'])
  expect(await witness.servers()).toMatchObject([{ name: 'db' }])
})
