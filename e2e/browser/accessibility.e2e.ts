import type { Locator, Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import { act, button, field, fillSignIn, heading, panel, region, row } from './steps.ts'

const LOOKS = {
  'in the light': { colorScheme: 'light' },
  'in the dark': { colorScheme: 'dark' },
  'at 390 px': { viewport: { width: 390, height: 844 } },
} as const

/** Waits for the screen to load, then checks it with axe and for anything that scrolls sideways. */
async function inspect(page: Page, landmark: Locator) {
  await expect(landmark).toBeVisible()
  await expect(page.getByText('Loading', { exact: true })).toHaveCount(0)
  await checkAccessibility(page)
  const sideways = await page.evaluate(() =>
    [...document.querySelectorAll('*')]
      .filter((each) => each === document.documentElement || getComputedStyle(each).overflowX === 'auto')
      .filter((each) => each.scrollWidth > each.clientWidth)
      .map((each) => `${each.tagName} ${each.className}`),
  )
  expect(sideways).toEqual([])
}

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options)

    test('every screen passes axe and fits', async ({ page, project, witness }) => {
      test.slow()
      await Promise.all([
        witness.bootServer('web'),
        witness.bootServer('broken', { metadata: { lab_fail: 'true' } }),
      ])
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

      await page.getByRole('link', { name: 'broken' }).click()
      await inspect(page, heading(page, 'broken'))
      await act(page, 'broken', 'Delete')
      await inspect(page, region(page, 'Verdict'))
    })
  })
}

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible()
  for (let presses = 0; presses < 40; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return
    await page.keyboard.press('Tab')
  }
  throw new Error(`Tab does not reach ${target.toString()}.`)
}

test('an instance is launched and deleted by keyboard alone', async ({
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
  await keyboard.press('Tab')
  await keyboard.type('cirros')
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1)
  await keyboard.press('Enter')
  await press(page.getByRole('radio', { name: 'm1.tiny' }), 'Space')
  await press(button(page, 'Review plan'))
  await press(button(page, 'Apply'))
  await expect(heading(page, 'typed')).toBeVisible()
  expect(only(await witness.servers())).toMatchObject({ name: 'typed', flavor: { original_name: 'm1.tiny' } })

  await command('typed')
  await expect(page.getByRole('searchbox', { name: 'Search instances' })).toHaveValue('typed')
  await press(button(page, 'Actions for typed'))
  await expect(page.getByRole('menuitem', { name: 'Edit' })).toBeFocused()
  await keyboard.press('Tab')
  await expect(page.getByRole('menu')).toBeHidden()
  await press(button(page, 'Actions for typed'))
  await expect(page.getByRole('menuitem', { name: 'Edit' })).toBeFocused()
  await keyboard.press('End')
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toBeFocused()
  await keyboard.press('Enter')
  await press(page.getByRole('checkbox'), 'Space')
  await press(button(page, 'Apply'))
  await expect(panel(page)).toBeHidden()
  expect(await witness.servers()).toEqual([])
})
