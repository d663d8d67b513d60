import type { Route } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import { button, heading } from './steps.ts'

test(
  'the palette finds a resource, waits for a late answer, and runs actions',
  { tag: '@cloud-agnostic' },
  async ({ signedInPage: page, project, witness }) => {
    const [web] = await Promise.all([witness.bootServer('web-1'), witness.bootServer('web-10')])
    const { mac_address: mac } = only(await witness.ports(web.id))
    const { keyboard } = page
    const input = page.getByRole('combobox', { name: 'Search or jump to' })
    const highlighted = page.getByRole('option', { selected: true })
    await page.goto(`${scopePath(project.id)}/activity`)

    const trigger = button(page, 'Search or jump to')
    await trigger.click()
    await expect(input).toBeFocused()
    await keyboard.press('Escape')
    await expect(trigger).toBeFocused()
    await trigger.click()
    await input.fill(` ${mac.toUpperCase().replaceAll(':', '-')} `)
    await expect(page.getByRole('option', { name: `web-1 Instance · MAC ${mac} Active` })).toBeVisible()
    await checkAccessibility(page)

    await input.fill('web-10')
    await expect(highlighted).toContainText('web-10')
    const held: Route[] = []
    await page.route('**/search?q=web-1', (route) => held.push(route), { times: 1 })
    await keyboard.press('Backspace')
    await keyboard.press('Enter')
    await expect(highlighted).toContainText('web-10')
    await expect.poll(() => held).toHaveLength(1)
    await only(held).continue()
    await expect(heading(page, 'web-1')).toBeVisible()

    await expect(input).toBeHidden()
    await keyboard.press('Control+k')
    await input.fill('hard reb')
    await keyboard.press('Enter')
    await expect(button(page.getByRole('dialog', { name: 'Hard reboot web-1?' }), 'Cancel')).toBeFocused()
    await keyboard.press('Escape')

    await keyboard.press('Control+k')
    await input.fill('stop web-10')
    await expect(highlighted).toContainText('Stop web-10')
    await keyboard.press('Enter')
    await expect(highlighted).toHaveText('Stop')
    await keyboard.press('Enter')
    await button(page.getByRole('dialog', { name: 'Stop web-10?' }), 'Stop').click()
    await expect
      .poll(async () => (await witness.servers()).filter(({ status }) => status === 'SHUTOFF'))
      .toMatchObject([{ name: 'web-10' }])
  },
)
