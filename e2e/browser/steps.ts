/** What a user does on the page, by role and visible name. */
import { readFile } from 'node:fs/promises'

import type { Locator, Page } from '@playwright/test'

import { expect } from '../support/browser.ts'
import type { Account } from '../support/environment.ts'

export const REQUEST_ID = /req-[\da-f-]{36}/

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true })
export const field = (within: Page | Locator, name: string) =>
  within.getByRole('textbox', { name, exact: true })
export const heading = (page: Page, name: string) =>
  page.getByRole('heading', { level: 1, name, exact: true })
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })

export const panel = (page: Page) => page.getByRole('dialog').filter({ has: button(page, 'Close panel') })

export const row = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) })

export async function fillSignIn(page: Page, { name, password }: Account) {
  await field(page, 'User name').fill(name)
  await field(page, 'Password').fill(password)
  await button(page, 'Sign in').click()
}

export async function goTo(page: Page, name: string) {
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name, exact: true }).click()
  await expect(heading(page, name)).toBeVisible()
}

/** Searches a picker, and chooses the option that starts with `choice`. */
export async function pick(page: Page, label: string, choice: string) {
  const picker = page.getByRole('combobox', { name: label, exact: true })
  // A sole choice is filled in already, and typing it again would not open the list.
  await picker.click()
  await picker.fill(choice)
  await page.getByRole('option', { name: new RegExp(`^${choice}( |$)`) }).click()
}

export async function act(page: Page, resource: string, action: string) {
  await button(page, `Actions for ${resource}`).click()
  await page.getByRole('menuitem', { name: action, exact: true }).click()
}

export async function describeInstance(page: Page, name: string) {
  await field(page, 'Name').fill(name)
  await pick(page, 'Image', 'cirros')
  await page.getByRole('radio', { name: 'm1.tiny' }).check()
  // The project's only network is chosen already.
  await expect(page.getByRole('combobox', { name: 'Network', exact: true })).toHaveValue('private')
}

export async function addMetadata(page: Page, key: string, value: string) {
  await button(page, 'Metadata and tags').click()
  await button(page, 'Add to Metadata').click()
  await field(page, 'Metadata key 1').fill(key)
  await field(page, 'Metadata value 1').fill(value)
}

export async function review(page: Page, verdict: string) {
  await button(page, 'Review plan').click()
  await expect(region(page, 'Verdict').getByRole('heading')).toHaveText(verdict)
}

/** Applies the plan on screen, and waits for the success that closes the panel. */
export async function apply(page: Page) {
  await button(page, 'Apply').click()
  await expect(panel(page)).toBeHidden()
}

export async function download(page: Page, trigger: Locator) {
  const [file] = await Promise.all([page.waitForEvent('download'), trigger.click()])
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') }
}

/** On an instance's page: makes a 1 GiB volume and attaches it, in one plan. */
export async function addVolume(page: Page, name: string) {
  await button(page, 'Add to Volumes').click()
  await button(panel(page), 'Create volume').click()
  await field(page, 'Name').fill(name)
  await field(page, 'Size').fill('1')
  await review(page, 'Harmless')
  await apply(page)
}
