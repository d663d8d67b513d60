import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'

import { sessionSchema } from '@sextant/resources'

import { checkAccessibility, test as base, expect } from '../support/browser.ts'
import { REGION, runFolder } from '../support/environment.ts'
import { startServer } from '../support/server.ts'
import { passwordSignIn } from '../support/sextant.ts'
import { button, download, region, row } from './steps.ts'

/** `scope`: the path of a demo project with 1,000 instances, on a server of its own. */
const test = base.extend<{ scope: { page: string; api: string } }>({
  scope: async ({ page }, provide) => {
    const data = mkdtempSync(join(runFolder(), 'list-'))
    const flags = ['--demo', '--demo-instances', '1000', '--port', '0', '--data', data]
    const server = await startServer(flags, join(data, 'server.log'))
    const reply = await page.request.post(`${server.url}/api/v1/clouds/demo/session`, {
      data: passwordSignIn({ name: 'demo', password: 'demo' }),
    })
    const project = sessionSchema.parse(await reply.json()).projects.find(({ name }) => name === 'demo')
    const path = `/clouds/demo/projects/${project?.id}/regions/${REGION}`
    await provide({ page: server.url + path, api: `${server.url}/api/v1${path}` })
    await page.goto('about:blank')
    await server.stop()
  },
})

test('a long list keeps its place, selection and focus, and is filtered and exported @cloud-agnostic', async ({
  page,
  scope,
}) => {
  const table = page.getByRole('table', { name: 'instances' })
  const line = (index: number) => table.locator(`[aria-rowindex="${index}"]`)
  const scrollTo = (rows: number) =>
    table.evaluate((element, top) => element.parentElement?.scrollTo({ top }), rows * 40)
  async function rename(name: string, to: string) {
    const { items } = await (
      await page.request.get(`${scope.api}/resources/instance`, { params: { id: name } })
    ).json()
    const changes = [{ action: 'update', kind: 'instance', id: items[0].id, inputs: { name: to } }]
    const plan = await (await page.request.post(`${scope.api}/plans`, { data: { changes } })).json()
    await expect(await page.request.post(`${scope.api}/plans/${plan.id}/apply`, { data: {} })).toBeOK()
  }

  await page.goto(`${scope.page}/instance?q=status:active&sort=name&cursor=old`)
  await expect(page.getByRole('status').filter({ hasText: /instances$/ })).toBeVisible()
  const early = await line(8).getByRole('rowheader').innerText()
  await page.getByRole('checkbox', { name: `Select ${early}`, exact: true }).check()

  await test.step('a row that leaves from above moves nothing on screen', async () => {
    await scrollTo(500)
    const name = await line(505).getByRole('rowheader').innerText()
    expect(await page.getByRole('row').count()).toBeLessThan(40)
    await expect(
      page.getByRole('checkbox', { name: /^Select the \d+ instances on screen$/ }),
    ).toBeInViewport()
    await button(page, `Actions for ${name}`).click()
    const place = await row(page, name).boundingBox()
    await rename(early, 'zzz')
    await expect(row(page, name)).toHaveAttribute('aria-rowindex', '504')
    await expect.poll(() => row(page, name).boundingBox()).toEqual(place)
    await expect(page.getByRole('menu')).toBeVisible()
    await expect(region(page, 'Selection')).toContainText('1 selected')

    await page.keyboard.press('Escape')
    await scrollTo(0)
    await expect(line(2)).toBeInViewport()
    await expect(button(page, `Actions for ${name}`)).toBeFocused()

    await scrollTo(499)
    await row(page, name).getByRole('link', { name }).click()
    await expect(table).toBeHidden()
    await page.goBack()
    await expect.poll(() => row(page, name).boundingBox()).toEqual(place)

    // Playwright's own click would first scroll the sticky heading to the middle, which a mouse does not.
    await page.getByRole('columnheader', { name: 'Created' }).getByRole('button').dispatchEvent('click')
    await expect(page).toHaveURL(/sort=createdAt/)
    await expect(line(2)).toBeInViewport()
    await page.goBack()
    await expect.poll(() => row(page, name).boundingBox()).toEqual(place)
  })

  await test.step('the heading’s box leaves nothing selected off screen', async () => {
    await scrollTo(0)
    await expect(line(2).getByRole('link').first()).toBeInViewport()
    const all = page.getByRole('checkbox', { name: /on screen$/ })
    await all.check()
    await all.uncheck()
    await expect(region(page, 'Selection')).toBeHidden()
  })

  await test.step('a filter is completed, and a misspelled one pointed out', async () => {
    const search = page.getByRole('searchbox')
    await search.fill('zoen:az-1')
    await expect(page.getByText('There is no field “zoen”')).toBeVisible()
    await search.fill('zo')
    await page.getByRole('option', { name: /^zone:/ }).click()
    await expect(page.getByRole('option', { name: /^az-1 \d+$/ })).toBeVisible()
    await search.pressSequentially('2')
    await search.press('ArrowDown')
    await checkAccessibility(page)
    await search.press('Enter')
    await expect(page).toHaveURL(/q=zone%3Aaz-2/)
    await expect(line(2)).toBeInViewport()
  })

  await test.step('the chosen columns are in the address and the file', async () => {
    await button(page, 'Columns').click()
    await page.getByRole('menuitemcheckbox', { name: 'vCPUs' }).click()
    await expect(page).toHaveURL(/columns=.*vcpus/)
    await page.reload()
    await expect(page.getByRole('columnheader', { name: 'vCPUs' })).toBeVisible()
    const { name, text } = await download(page, button(page, 'Export CSV'))
    const lines = text.trimEnd().split('\r\n')
    expect(name).toBe('instances.csv')
    expect(lines[0]).toMatch(/^\uFEFF"Name","Status",.*"vCPUs","ID"$/)
    await expect(table).toHaveAttribute('aria-rowcount', String(lines.length))
  })
})
