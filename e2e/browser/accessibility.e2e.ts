import type { Locator, Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import { act, button, field, fillSignIn, heading, panel, region, row } from './steps.ts'

const PHONE = { width: 390, height: 844 }
const DESKTOP = { width: 1280, height: 720 }

/** The dark scheme changes colours alone. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block']

/** Waits for the screen to load. Then checks it at each width, with axe and for anything that scrolls sideways. */
async function inspect(page: Page, landmark: Locator) {
  await expect(landmark).toBeVisible()
  await expect(page.getByText('Loading', { exact: true })).toHaveCount(0)
  await page.setViewportSize(DESKTOP)
  await page.emulateMedia({ colorScheme: 'dark' })
  await checkAccessibility(page, COLOUR_RULES)
  await page.emulateMedia({ colorScheme: 'light' })
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewportSize(size)
    await checkAccessibility(page)
    const sideways = await page.evaluate(() =>
      [...document.querySelectorAll('*')]
        .filter((each) => each === document.documentElement || getComputedStyle(each).overflowX === 'auto')
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map((each) => `${each.tagName} ${each.className}`),
    )
    expect(sideways).toEqual([])
  }
}

test('every screen passes axe and fits, in the light, in the dark and at 390 px @cloud-agnostic', async ({
  page,
  project,
  witness,
}) => {
  test.slow()
  await Promise.all([
    witness.bootServer('web'),
    witness.bootServer('broken', { metadata: { lab_fail: 'true' } }),
  ])
  await page.setViewportSize(PHONE)
  await page.goto('/')
  await inspect(page, field(page, 'User name'))
  await fillSignIn(page, project.member)
  await inspect(page, page.getByRole('link', { name: '1 instance in error' }))

  await page.getByRole('link', { name: 'View all 2' }).click()
  await inspect(page, row(page, 'web'))
  await button(page, 'Search or jump to').click()
  await inspect(page, page.getByRole('option', { name: 'Launch instance' }))
  await page.getByRole('option', { name: 'Launch instance' }).click()
  for (const section of ['More', 'Placement and power', 'First boot', 'Metadata and tags']) {
    await button(page, section).click()
  }
  await inspect(page, page.getByRole('radio', { name: 'm1.tiny' }))
  await page.getByRole('combobox', { name: 'Image' }).click()
  await inspect(page, page.getByRole('option', { name: 'cirros' }))
  await page.keyboard.press('Escape')
  await button(page, 'Close panel').click()

  await page.getByRole('link', { name: 'web', exact: true }).click()
  await button(page, 'Console log').click()
  await inspect(page, page.getByRole('log'))
  await page.getByRole('link', { name: 'All instances' }).click()
  await page.getByRole('link', { name: 'broken' }).click()
  await inspect(page, heading(page, 'broken'))
  await act(page, 'broken', 'Delete')
  await inspect(page, region(page, 'Verdict'))
})

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible()
  for (let presses = 0; presses < 80; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return
    await page.keyboard.press('Tab')
  }
  throw new Error(`Tab does not reach ${target.toString()}.`)
}

test('an instance is launched and deleted by keyboard alone @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { keyboard } = page
  async function press(target: Locator, key = 'Enter') {
    await tabTo(page, target)
    await keyboard.press(key)
  }
  async function command(words: string) {
    await keyboard.press('ControlOrMeta+k')
    await expect(page.getByRole('combobox', { name: 'Search or jump to' })).toBeFocused()
    await keyboard.type(words)
    await keyboard.press('Enter')
  }

  await page.goto(scopePath(project.id))
  await expect(heading(page, 'Dashboard')).toBeVisible()
  await command('launch')
  await expect(field(page, 'Name')).toBeFocused()
  await keyboard.type('typed')
  await tabTo(page, page.getByRole('combobox', { name: 'Image', exact: true }))
  await keyboard.type('cirros')
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1)
  await keyboard.press('Enter')
  await press(page.getByRole('radio', { name: 'm1.tiny' }), 'Space')
  await expect(page.getByRole('combobox', { name: 'Network', exact: true })).toHaveValue('private')
  await press(button(page, 'Review plan'))
  await press(button(page, 'Apply'))
  await expect(heading(page, 'typed')).toBeVisible()
  expect(only(await witness.servers())).toMatchObject({
    name: 'typed',
    flavor: { original_name: 'm1.tiny' },
  })

  await command('instances')
  await expect(heading(page, 'Instances')).toBeVisible()
  await press(button(page, 'Actions for typed'))
  await expect(page.getByRole('menuitem', { name: 'Edit' })).toBeFocused()
  await keyboard.press('Tab')
  await expect(page.getByRole('menu')).toBeHidden()
  await press(button(page, 'Actions for typed'))
  await expect(page.getByRole('menuitem', { name: 'Edit' })).toBeFocused()
  await keyboard.press('End')
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toBeFocused()
  await keyboard.press('Enter')
  await press(region(page, 'Verdict').getByRole('checkbox'), 'Space')
  await press(button(page, 'Apply'))
  await expect(panel(page)).toBeHidden()
  expect(await witness.servers()).toEqual([])
})
