import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

import type { Locator, Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { ON_LAB } from '../support/environment.ts'
import { scopePath } from '../support/sextant.ts'
import { outputsOf, readStack } from '../support/stacks.ts'
import { drop, MAIN, SHOP, writeFolder } from './stack-folder.ts'
import { apply, button, field, heading, panel, pick, region, review } from './steps.ts'

const listed = (page: Page, name: string) =>
  page.getByRole('list', { name, exact: true }).getByRole('listitem')
const choice = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true })

async function choose(page: Page, trigger: Locator, files: Parameters<Locator['setInputFiles']>[0]) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger.click()])
  await chooser.setFiles(files)
}

async function rewrite(editor: Locator, text: string) {
  await editor.press('ControlOrMeta+a')
  await editor.page().keyboard.insertText(text)
}

test('a dropped folder becomes a stack, and an update keeps its hidden values', async ({
  signedInPage: page,
  project,
  witness,
}, testInfo) => {
  const sent: { inputs: object }[] = []
  page.on(
    'request',
    (request) => request.url().endsWith('/plans') && sent.push(...request.postDataJSON().changes),
  )
  await page.goto(`${scopePath(project.id)}/stack?create=stack`)
  await expect(field(page, 'Text of Template')).toBeVisible()
  await drop(page, await writeFolder(testInfo.outputPath('shop'), SHOP))

  await expect(listed(page, 'Problems')).toHaveText([/^back\/part.yaml, line 5: back\/note.txt is missing/])
  await expect(listed(page, 'Unused files')).toHaveText(['logo.png Unused'])
  const note = { name: 'any-name.txt', mimeType: 'text/plain', buffer: Buffer.from('closed') }
  await choose(page, button(page, 'Add the file back/note.txt'), note)
  await expect(listed(page, 'Files')).toHaveText([
    'main.yaml Root',
    'back/note.txt get_file',
    'back/part.yaml Nested',
    'front/note.txt get_file',
    'front/part.yaml Nested',
  ])
  await expect(page.getByRole('checkbox', { name: 'Use env.yaml' })).toBeChecked()
  await expect(field(page, 'Name')).toHaveValue('shop')
  await expect(choice(page, 'Stage')).toHaveValue('prod')

  await field(page, 'Password').fill('short')
  await button(page, 'Review plan').click()
  await expect(field(page, 'Password')).toHaveAccessibleDescription('Eight characters at the least.')
  await expect(field(page, 'Password')).toHaveAttribute('type', 'password')
  await expect(choice(page, 'Flavor')).toHaveAccessibleDescription(/^Enter a value/)
  await field(page, 'Password').fill('long-enough')
  await pick(page, 'Flavor', 'm1.tiny')
  await field(page, 'Workers').fill('5')
  await choice(page, 'Debug').selectOption('Yes')
  await field(page, 'Zones').fill('a,b')
  await field(page, 'Limits').fill('{"rate": null}')
  await review(page, 'Harmless')
  await apply(page)
  await expect(heading(page, 'shop')).toBeVisible()
  const secrets = ['long-enough', 'from-the-environment']
  const settings = [true, ['a', 'b'], { rate: null }]
  const outputs = { front: 'front: café\nopen', back: 'back: closed', secrets, settings }
  expect(await outputsOf(witness, 'shop')).toEqual(outputs)
  const { id, parameters } = await readStack(witness, 'shop')
  expect(parameters).toMatchObject({ flavor: 'm1.tiny', stage: 'prod', workers: '5' })

  await page.goto(`${scopePath(project.id)}/stack?edit=stack&id=${id}`)
  await expect(field(page, 'Text of Template')).toContainText('# The shop, as its team wrote it.')
  await expect(listed(page, 'Environments')).toHaveText(['env.yaml Kept'])
  await expect(field(page, 'Password')).toHaveAttribute('placeholder', 'Set, unchanged')
  await expect(field(page, 'Site')).toBeDisabled()
  await review(page, 'Nothing changes')
  expect(sent.at(-1)?.inputs).toEqual({})
  await button(page, 'Back').click()

  await button(page, 'Use the default: Workers').click()
  await expect(field(page, 'Workers')).toHaveValue('2')
  await choice(page, 'Stage').selectOption('dev')
  const more = MAIN.replace('resources:', '  motto: { type: string, label: Motto }\nresources:')
  await rewrite(field(page, 'Text of Template'), `${more}  motto: { value: { get_param: motto } }\n`)
  await field(page, 'Motto').fill('Open late')
  await review(page, 'Harmless')
  expect(sent.at(-1)?.inputs).toEqual({
    templateOpts: expect.anything(),
    parameters: { workers: { $default: true }, stage: 'dev', motto: 'Open late' },
  })
  await apply(page)
  expect(await outputsOf(witness, id)).toEqual({ ...outputs, motto: 'Open late' })
  expect((await readStack(witness, id)).parameters).toMatchObject({
    flavor: 'm1.tiny',
    stage: 'dev',
    workers: '2',
  })
})

test('the stack form puts errors on their lines and fields, and holds to its limits @cloud-agnostic', async ({
  signedInPage: page,
  project,
  allowStatuses,
}, testInfo) => {
  allowStatuses(422)
  await page.goto(`${scopePath(project.id)}/stack?create=stack`)
  await button(page, 'Review plan').click()
  await expect(region(page, 'Template')).toContainText('Paste a template, or drop its files.')

  const editor = field(page, 'Text of Template')
  const head = 'heat_template_version: 2021-04-16\nparameters:\n'
  const image =
    '  os.image: { type: string, default: plan9, constraints: [{ custom_constraint: glance.image }] }\n'
  await rewrite(editor, `${head}  size: { type: number }\n${image}`)
  await field(page, 'size').fill('7')
  await expect(region(page, 'Parameters')).toContainText('There is no image “plan9” here.')
  await rewrite(editor, `${head}  size: *nowhere\n`)
  await expect(listed(page, 'Problems')).toHaveText([
    'Template, line 3: No anchor &nowhere comes before this.',
  ])
  await expect(editor.locator('.cm-lintRange-error')).toHaveText('size: *nowhere')
  await button(page, 'Template, line 3').click()
  await expect(editor).toBeFocused()
  await page.keyboard.press('Tab')
  await expect(button(page, 'Template, line 3')).toBeFocused()
  await checkAccessibility(page)

  await rewrite(editor, `${head}  size: { type: number, label: Size }\n${image}`)
  await expect(field(page, 'Size')).toHaveValue('7')
  await field(page, 'Name').fill('typed')
  await button(page, 'Review plan').click()
  await expect(choice(page, 'os.image')).toHaveAccessibleDescription(/plan9/)

  const crowd = Array.from({ length: 2001 }, (_, index) => [`${index}.txt`, ''])
  await drop(page, await writeFolder(testInfo.outputPath('crowd'), Object.fromEntries(crowd)))
  await expect(region(page, 'Template').getByRole('alert')).toContainText('more than 2,000 files and folders')

  const heavy = { ...SHOP, 'back/note.txt': 'x'.repeat(600 * 1024), 'dev.yaml': 'parameters: { stage: dev }' }
  await choose(page, button(page, 'Choose a folder'), await writeFolder(testInfo.outputPath('heavy'), heavy))
  await expect(listed(page, 'Problems')).toHaveText([/note.txt is 600 KiB, and the limit is 512 KiB/])
  await expect(field(page, 'Name')).toHaveValue('typed')
  await expect(choice(page, 'Stage')).toHaveValue('')
  await page.getByRole('checkbox', { name: 'Use env.yaml' }).check()
  await page.getByRole('checkbox', { name: 'Use dev.yaml' }).check()
  await expect(choice(page, 'Stage')).toHaveValue('dev')
  await button(page, 'Move dev.yaml up').click()
  await expect(choice(page, 'Stage')).toHaveValue('prod')

  await page.emulateMedia({ colorScheme: 'dark' })
  await checkAccessibility(page)
  await page.setViewportSize({ width: 390, height: 844 })
  const overflow = await panel(page)
    .locator('form')
    .evaluate((form) => form.scrollWidth - form.clientWidth)
  expect(overflow).toBe(0)

  await choice(page, 'Root template').selectOption('front/part.yaml')
  await expect(listed(page, 'Files')).toHaveText(['front/part.yaml Root', 'front/note.txt get_file'])
})

test('a stack from a URL becomes text, and a failed one goes on from what was typed @cloud-agnostic', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const version = 'heat_template_version: 2021-04-16\n'
  const host = createServer((_request, response) =>
    response.end(`${version}parameters:\n  name: { type: string, default: world }\n`),
  )
  await once(host.listen(0, '127.0.0.1').unref(), 'listening')
  // The demo cloud fetches nothing, and has this one template built in.
  const url = ON_LAB
    ? `http://127.0.0.1:${(host.address() as AddressInfo).port}/hello.yaml`
    : 'https://templates.example/hello.yaml'
  const parameter = region(page, 'Parameters').getByRole('textbox').first()

  await page.goto(`${scopePath(project.id)}/stack?create=stack`)
  await page.getByRole('radio', { name: 'URL' }).check()
  await field(page, 'Template URL').fill(url)
  await field(page, 'Name').fill('fetched')
  await parameter.fill('sailor')
  await review(page, 'Harmless')
  await apply(page)
  const { id } = await readStack(witness, 'fetched')

  await page.goto(`${scopePath(project.id)}/stack?edit=stack&id=${id}`)
  await expect(parameter).toHaveValue('sailor')
  await page.getByRole('checkbox', { name: 'Fetch it again' }).check()
  await review(page, 'Harmless')
  await button(page, 'Back').click()
  await button(page, 'Edit what Heat fetched').click()
  await expect(field(page, 'Text of Template')).toContainText('heat_template_version')
  await review(page, 'Harmless')
  await apply(page)
  host.close()

  await page.goto(`${scopePath(project.id)}/stack?create=stack`)
  const fragile =
    'resources:\n  part: { type: OS::Heat::TestResource, properties: { fail: { get_param: fail } } }\n'
  await rewrite(
    field(page, 'Text of Template'),
    `${version}parameters:\n  fail: { type: boolean }\n${fragile}`,
  )
  await button(page, 'Paste an environment').click()
  await rewrite(field(page, 'Text of Pasted environment'), 'parameters: { fail: true }')
  await expect(choice(page, 'fail')).toHaveValue('true')
  await field(page, 'Name').fill('fragile')
  await review(page, 'Harmless')
  await button(page, 'Apply').click()
  await panel(page).getByText('Back to the form').click()
  await expect(panel(page).getByRole('heading', { name: 'Edit stack fragile' })).toBeVisible()
  await choice(page, 'fail').selectOption('No')
  await button(page, 'Review plan').click()
  await expect(region(page, 'Verdict')).toBeVisible()
  for (const loss of await region(page, 'Verdict').getByRole('checkbox').all()) await loss.check()
  await apply(page)
  expect((await readStack(witness, 'fragile')).stack_status).toBe('UPDATE_COMPLETE')
})
