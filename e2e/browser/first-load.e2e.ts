import { gzipSync } from 'node:zlib'

import type { Page, Route } from '@playwright/test'

import { expect, test } from '../support/browser.ts'
import { ONE_USE } from '../support/environment.ts'
import { scopePath } from '../support/sextant.ts'
import { button, goTo, heading, region, row } from './steps.ts'

const SCRIPT_BUDGET = 250_000

const fetched = (page: Page) =>
  page.evaluate<string[]>('performance.getEntriesByType("resource").map(({ name }) => name)')

test('a first load keeps to its budget of script, and asks for its rows once @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  await witness.bootServer('web')
  const scope = scopePath(project.id)
  const pages = [
    { address: '/sign-in', content: button(page, 'Sign in') },
    { address: scope, content: region(page, 'Quota').getByText('Instances').first() },
    { address: `${scope}/instance?sort=name&q=web`, content: row(page, 'web') },
  ]
  for (const { address, content } of pages) {
    await page.goto(address)
    await expect(content).toBeVisible()
    let size = 0
    for (const url of new Set((await fetched(page)).filter((each) => each.endsWith('.js'))))
      size += gzipSync(await (await page.request.get(url, { headers: ONE_USE })).body()).length
    expect(size, `gzipped script of ${address}`).toBeGreaterThan(0)
    expect(size, `gzipped script of ${address}`).toBeLessThanOrEqual(SCRIPT_BUDGET)
  }

  // Only what the HTML asks for is answered, so the page has to take over those very reads.
  const announced = (await page.locator('script[data-reads]').getAttribute('data-reads'))?.split(' ')
  await page.route('**/api/**', (route) => {
    const at = announced?.findIndex((read) => route.request().url().endsWith(read)) ?? -1
    return at >= 0 && announced?.splice(at, 1) && route.continue()
  })
  await page.reload()
  await expect(row(page, 'web')).toBeVisible()
})

test('assets come compressed and are kept for good, and the page is never kept @cloud-agnostic', async ({
  request,
}) => {
  const index = await request.get(`${scopePath('any')}/instance?q="><b>$%26`, { headers: ONE_USE })
  expect(index.headers()['cache-control']).toBe('no-store')
  const html = await index.text()
  expect(html).toContain('?q=%22%3E%3Cb%3E%24%26&amp;')
  const chunk = /rel="modulepreload"[^>]* href="(\/assets\/ListPage[^"]+)"/.exec(html)?.[1] ?? ''

  const bodies = new Set<string>()
  for (const [accepted, chosen] of [['gzip, br', 'br'], ['gzip, br;q=0', 'gzip'], ['identity']]) {
    const reply = await request.get(chunk, { headers: { ...ONE_USE, 'Accept-Encoding': accepted ?? '' } })
    expect(reply.headers()['content-encoding']).toBe(chosen)
    expect(reply.headers()).toMatchObject({
      'cache-control': expect.stringContaining('immutable'),
      // What is compressed on the way has no length.
      'content-length': expect.any(String),
      'content-type': expect.stringContaining('javascript'),
      vary: 'Accept-Encoding',
    })
    bodies.add(await reply.text())
  }
  expect(bodies.size).toBe(1)

  const gone = await request.get('/assets/gone.js', { headers: ONE_USE })
  expect(gone.status()).toBe(404)
  expect(gone.headers()['cache-control'] ?? '').not.toContain('immutable')
})

test('a detail page shows its row at once, and offers actions only on the live resource @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { id } = await witness.bootServer('web')
  const held: Route[] = []
  await page.route(
    ({ pathname }) => pathname.endsWith(`/resources/instance/${id}`),
    (route) => void held.push(route),
  )
  await page.goto(`${scopePath(project.id)}/instance`)
  const link = row(page, 'web').getByRole('link', { name: 'web' })
  await link.hover()
  await expect.poll(() => held.length).toBe(1)

  for (const open of [() => link.click(), () => page.reload()]) {
    await open()
    await expect(heading(page, 'web')).toBeVisible()
    await expect(region(page, 'Configuration')).toContainText('m1.tiny')
    await expect(button(page, 'Edit')).toBeHidden()
    await expect(button(page, 'Actions for web')).toBeHidden()
  }
  await held.at(-1)?.continue()

  // Its first key, too, reaches a menu whose code has yet to come.
  await button(page, 'Actions for web').press('ArrowDown')
  await expect(page.getByRole('menuitem').first()).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(button(page, 'Actions for web')).toBeFocused()
})

test('a tab that outlives an upgrade loads the new page @cloud-agnostic', async ({
  signedInPage: page,
  project,
  allowStatuses,
}) => {
  allowStatuses(404)
  await page.goto(`${scopePath(project.id)}/flavor`)
  await expect(row(page, 'm1.tiny')).toBeVisible()
  let upgraded = true
  page.on('request', (request) => (upgraded &&= !request.isNavigationRequest()))
  await page.route('**/assets/*.js', (route) =>
    upgraded ? route.fulfill({ status: 404 }) : route.continue(),
  )

  const reloaded = page.waitForEvent('load')
  await page.mouse.move(1, 1)
  await reloaded
  await goTo(page, 'Activity')
  await expect(heading(page, 'Activity')).toBeVisible()
})
