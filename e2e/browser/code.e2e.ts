import { join } from 'node:path'

import type { Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { drop, writeFolder } from './stack-folder.ts'
import { apply, button, download, field, panel, region, review } from './steps.ts'

const PROGRAM = `name: shop
config:
  prefix:
    default: café
  note:
    type: string
    secret: true
resources:
  bucket:
    type: aws:s3:Bucket
  web:
    type: openstack:compute:SecGroup
    properties:
      name: \${prefix}-web
      description: \${note}
      colour: red
`

const openPrograms = (page: Page) => page.getByRole('link', { name: 'Programs', exact: true }).click()

test('a form and its plan show as code, and the export of the result reads back @cloud-agnostic', async ({
  signedInPage: page,
  project,
}) => {
  await page.goto(`${scopePath(project.id)}/serverGroup?create=serverGroup`)
  await button(page, 'Show as code').click()
  await field(page, 'Name').fill('a "${b}"')
  await expect(field(page, 'OpenTofu code')).toContainText('"a \\"$${b}\\""')
  await checkAccessibility(page)
  await field(page, 'Name').fill('spread')
  await page.getByRole('radio', { name: 'curl' }).check()
  await expect(field(page, 'curl code')).toContainText(/curl .*spread/)
  await page.getByRole('combobox', { name: 'Policy' }).selectOption('affinity')
  await expect(field(page, 'curl code')).toContainText('affinity')

  await button(page, 'Review plan').click()
  await expect(region(page, 'Verdict')).toBeVisible()
  await button(page, 'Show as code').click()
  await expect(field(page, 'curl code')).toContainText('spread')
  await page.getByRole('radio', { name: 'Pulumi TypeScript' }).check()
  await expect(field(page, 'Pulumi TypeScript code')).toContainText('new openstack.compute.ServerGroup(')
  await page.keyboard.press('Escape')
  await apply(page)

  await page.goto(`${scopePath(project.id)}?export=all`)
  await expect(field(page, 'Pulumi TypeScript code')).toContainText('spread')
  await page.getByRole('radio', { name: 'Pulumi YAML' }).check()
  await expect(field(page, 'Pulumi YAML code')).toContainText('spread')
  await checkAccessibility(page)
  const file = await download(page, button(page, 'Download Pulumi.yaml'))
  expect(file.name).toBe('Pulumi.yaml')
  await button(page, 'Close').click()

  await openPrograms(page)
  await field(page, 'Program').fill(file.text)
  await review(page, 'Nothing changes')
})

test('a program is dropped, corrected, applied and applied again @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
  allowStatuses,
}, testInfo) => {
  const folder = await writeFolder(testInfo.outputPath('files'), {
    'Pulumi.yaml': Buffer.from(`\uFEFF${PROGRAM.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'logo.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]),
    'huge.yaml': '#'.repeat(2_000_001),
  })
  const editor = field(page, 'Program')
  const problems = page.getByRole('list', { name: 'Problems' }).getByRole('listitem')
  await page.goto(`${scopePath(project.id)}/programs`)
  await checkAccessibility(page)
  await button(page, 'Use an example').click()
  await button(page, 'Review plan').click()
  await expect(panel(page)).toContainText('web-https')
  await button(page, 'Back').click()

  await drop(page, join(folder, 'Pulumi.yaml'))
  await expect(field(page, 'prefix')).toHaveAttribute('placeholder', 'Default: café')
  await drop(page, join(folder, 'logo.png'))
  await expect(page.getByRole('alert')).toContainText('logo.png is not UTF-8 text')
  await page.locator('input[type=file]').setInputFiles(join(folder, 'huge.yaml'))
  await expect(page.getByRole('alert')).toContainText('huge.yaml is too large')

  allowStatuses(422)
  await button(page, 'Review plan').click()
  await expect(problems).toContainText([/^Line 10: .*aws:s3:Bucket/, /^Line 16: .*colour/])
  await checkAccessibility(page)
  // The second link must follow its text, which the first correction moves up.
  for (const [line, keys] of [
    ['Line 10', ['Shift+ArrowUp', 'Shift+ArrowUp', 'Shift+End', 'Backspace']],
    ['Line 16', ['Shift+ArrowUp', 'Shift+End', 'Backspace']],
  ] as const) {
    await button(page, line).click()
    for (const key of keys) await page.keyboard.press(key)
  }
  await expect(editor).not.toContainText(/bucket|colour/)
  await button(page, 'Review plan').click()
  await expect(problems).toHaveText([/note/])
  await expect(field(page, 'note')).toHaveAttribute('aria-invalid', 'true')
  await expect(field(page, 'note')).toHaveAttribute('type', 'password')
  await field(page, 'note').fill('between us')
  await field(page, 'prefix').fill('shop')
  await button(page, 'Review plan').click()
  await expect(panel(page)).toContainText('shop-web')
  await apply(page)
  expect(await witness.neutron.get('/security-groups?name=shop-web')).toMatchObject({
    security_groups: [{ description: 'between us' }],
  })
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage, history.state])')).not.toContain(
    'between us',
  )

  await openPrograms(page)
  await button(region(page, 'Remembered programs'), 'shop 1 resource').click()
  await expect(page.getByRole('link', { name: 'shop-web' })).toBeVisible()
  await checkAccessibility(page)
  await review(page, 'Nothing changes')
})
