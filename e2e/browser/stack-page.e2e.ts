import type { Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { waitForStack } from '../support/stacks.ts'
import { act, apply, button, field, heading, panel, region, row } from './steps.ts'

const TEMPLATE = `heat_template_version: 2018-08-31
description: A shop and its database.
parameters:
  greeting: {type: string}
  colour: {type: string, default: blue}
  password: {type: string, hidden: true}
  broken: {type: boolean, default: false}
resources:
  # Signs the sessions.
  token:
    type: OS::Heat::RandomString
    properties:
      length: 8
  banner:
    type: OS::Heat::Value
    depends_on: token
    properties:
      value: {get_param: greeting}
  backend:
    type: parts/backend.yaml
    depends_on: token
    properties:
      broken: {get_param: broken}
  spare: {type: OS::Heat::None}
outputs:
  banner:
    description: What visitors read first.
    value: {get_attr: [banner, value]}
  settings:
    value: {colour: {get_param: colour}, ports: [80, 443]}
`

const BACKEND = `heat_template_version: 2018-08-31
parameters:
  broken: {type: boolean}
resources:
  disk: {type: OS::Heat::None}
  database:
    type: OS::Heat::TestResource
    depends_on: disk
    properties:
      fail: {get_param: broken}
`

const NEXT = TEMPLATE.replace('length: 8', 'length: 16').replace('  spare:', '  cache:')
const SLOW = '  slow: {type: OS::Heat::TestResource, properties: {action_wait_secs: {create: 600}}}'

const templateOpts = (Bin: string) => ({ Bin, Files: { 'parts/backend.yaml': BACKEND } })
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true })
const node = (page: Page, name: string) =>
  region(page, 'Dependency graph').getByRole('group', { name, exact: true })

test('a stack’s page shows what is in it, follows its changes, and leads with a failure', async ({
  signedInPage: page,
  project,
  sextant,
  witness,
  context,
}) => {
  const id = await sextant.create('stack', {
    name: 'shop',
    templateOpts: templateOpts(TEMPLATE),
    parameters: { greeting: 'Hello', password: 'first-secret' },
  })
  const update = async (inputs: Record<string, unknown>) =>
    sextant.start(await sextant.plan({ action: 'update', kind: 'stack', id, inputs }))

  await test.step('outputs, parameters and the template', async () => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write'])
    await page.goto(`${scopePath(project.id)}/stack/${id}`)
    await expect(region(page, 'Outputs')).toContainText('Hello')
    await button(page, 'Copy settings').click()
    await expect(button(page, 'Copied')).toBeVisible()
    const copied = await page.evaluate<string>('navigator.clipboard.readText()')
    expect(JSON.parse(copied)).toEqual({ colour: 'blue', ports: [80, 443] })
    const values = region(page, 'Parameters').getByRole('definition')
    await expect(values).toHaveText([/false Default/i, 'blue Default', 'Hello', 'Hidden'])
    await checkAccessibility(page)

    await tab(page, 'Template').click()
    await expect(field(page, 'Main template')).toContainText('# Signs the sessions.')
    await button(page, 'parts/backend.yaml').click()
    await expect(field(page, 'parts/backend.yaml')).toContainText('OS::Heat::TestResource')
  })

  await test.step('the tree folds, and leads to a nested stack that is read-only', async () => {
    await tab(page, 'Resources').click()
    await expect(row(page, 'backend / database')).toContainText('Ready')
    await button(page, 'Resources in backend').click()
    await expect(page.getByRole('rowheader')).toHaveText([/^backend/, /^banner/, /^spare/, /^token/])
    await row(page, 'backend').getByRole('link').click()
    await expect(button(page, 'Edit')).toHaveAccessibleDescription('It belongs to its parent stack')
    await page.getByRole('link', { name: 'its parent stack' }).click()
    await expect(heading(page, 'shop')).toBeVisible()
  })

  await test.step('an action shows in the events as it happens', async () => {
    await tab(page, 'Events').click()
    const events = region(page, 'Events').getByRole('listitem')
    await expect(events.filter({ hasText: 'Create complete backend / database' })).toBeVisible()
    await act(page, 'shop', 'Check')
    await expect(events.first()).toContainText('Check complete Stack shop')
    for (const operation of await sextant.history('stack', id)) await sextant.succeed(operation)
  })

  await test.step('the graph follows a failure, which then leads the page', async () => {
    await tab(page, 'Graph').click()
    await expect(page).toHaveURL(/tab=graph/)
    await page.reload()
    await expect(node(page, 'backend / database')).toContainText('Ready')
    await expect(page.getByLabel('backend / database needs backend / disk')).toBeAttached()
    const failing = await update({ parameters: { broken: true } })
    await expect(node(page, 'backend / database')).toContainText('failed')
    await expect(region(page, 'Failure')).toContainText(/backend \/ database.*Test Resource failed/i)
    await sextant.wait(failing)
    await checkAccessibility(page)
  })

  await test.step('trying again is reviewed first', async () => {
    await button(page, 'Try again').click()
    await expect(region(page, 'Verdict')).toBeVisible()
    await expect(panel(page)).toContainText('Heat’s preview')
    await button(page, 'Cancel').click()
  })

  await test.step('the review of a destructive change', async () => {
    await button(region(page, 'Failure'), 'Edit').click()
    await field(page, 'Text of Template').press('ControlOrMeta+a')
    await page.keyboard.insertText(NEXT)
    await page.getByRole('combobox', { name: 'broken' }).selectOption('false')
    await button(page, 'Review plan').click()
    await expect(region(page, 'Verdict').getByRole('heading')).toHaveText('Destroys data')
    const losses = page.getByRole('list', { name: 'Losses' })
    await expect(losses).toContainText(/spare .* is deleted/)
    await expect(losses).toContainText(/token .* is replaced/)
    await expect(button(page, '1 deleted Named above')).toHaveAttribute('aria-expanded', 'false')
    await expect(page.getByRole('list', { name: 'added' })).toContainText('cache')
    await expect(panel(page).getByRole('deletion')).toHaveText([/length: 8/, /spare:/])
    await expect(panel(page).getByRole('insertion')).toHaveText([/length: 16/, /cache:/])
    await expect(page.getByRole('list', { name: 'Parameters' })).toContainText(/broken true becomes/)
    await checkAccessibility(page)
    await page.getByRole('checkbox', { name: /^I accept what is lost/ }).check()
    await apply(page)
    await expect(node(page, 'cache')).toContainText('Ready')
    await expect(region(page, 'Failure')).toBeHidden()
  })

  await test.step('the history names what was lost', async () => {
    await tab(page, 'History').click()
    await region(page, 'History')
      .getByRole('button', { name: /^Update stack shop/ })
      .first()
      .click()
    await expect(page.getByRole('list', { name: 'deleted' })).toContainText('spare')
  })

  await test.step('an update is cancelled while its operation runs', async () => {
    await update({ templateOpts: templateOpts(NEXT.replace('outputs:', `${SLOW}\noutputs:`)) })
    await expect(region(page, 'Progress')).toContainText('slow')
    await button(region(page, 'Progress'), 'Cancel update').click()
    await button(page.getByRole('dialog'), 'Cancel update').click()
    // A rollback may sit out the slow resource, so its end is not waited for.
    await expect(page.getByTitle(/^ROLLBACK_/)).toBeVisible()
    await waitForStack(witness, id, /^ROLLBACK_/)
  })
})
