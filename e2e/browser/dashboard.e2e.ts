import { once } from 'node:events'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { button, region } from './steps.ts'

test(
  'the dashboard says that nothing is wrong only once every check has its answer',
  { tag: '@cloud-agnostic' },
  async ({ signedInPage: page, project, witness }) => {
    await witness.bootServer('web')
    const heat = new EventTarget()
    const answering = once(heat, 'answers')
    await page.route('**/resources/stack?*', async (route) => {
      await answering
      await route.continue()
    })
    await page.goto(scopePath(project.id))
    const attention = region(page, 'Needs attention')
    await expect(attention.getByRole('status')).toHaveText('1 being checked')
    await expect(attention).toContainText('Waiting for Heat')
    const chart = page.getByRole('slider', { name: 'vCPUs over time' })
    await expect(chart).toBeAttached()
    const before = await chart.boundingBox()
    heat.dispatchEvent(new Event('answers'))
    await expect(attention.getByRole('status')).toHaveText('Nothing is wrong')
    expect(await chart.boundingBox()).toEqual(before)

    await chart.press('Home')
    await expect(chart).toHaveAttribute('aria-valuetext', /^0 from /)

    await page.route('**/resources/cluster?*', (route) =>
      route.fulfill({
        json: {
          items: [],
          total: 0,
          nextCursor: null,
          complete: true,
          asOf: new Date().toISOString(),
          statuses: {},
          stale: { title: 'Down', status: 502, code: 'unreachable', detail: 'Magnum did not answer.' },
        },
      }),
    )
    await page.reload()
    await expect(attention).toContainText('Clusters not checked')
    await button(attention, 'Details of Clusters not checked').click()
    await expect(attention).toContainText('Magnum did not answer.')
    await checkAccessibility(page)

    await page.getByRole('list', { name: 'By flavor' }).getByRole('link', { name: 'm1.tiny 1' }).click()
    await expect(page).toHaveURL(/instance\?q=flavor%3Am1.tiny/)
  },
)
