import type { Page } from '@playwright/test'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { act, apply, button, download, field, goTo, heading, panel, pick, region, row } from './steps.ts'

const combobox = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true })
const group = (page: Page, name: string) =>
  region(page, 'Node groups').getByRole('listitem', { name, exact: true })
const label = (page: Page, key: string) =>
  page
    .getByRole('list', { name: 'Effective labels' })
    .getByRole('listitem')
    .filter({ hasText: `${key}=` })

async function reviewAndApply(page: Page) {
  await button(page, 'Review plan').click()
  await apply(page)
}

async function acceptAndApply(page: Page) {
  await page.getByRole('checkbox', { name: /^I accept what is lost/ }).check()
  await apply(page)
}

test('a template is copied, a cluster inherits from it, and an edit in use becomes an upgrade', async ({
  signedInPage: page,
  project,
  witness,
  allowStatuses,
}) => {
  allowStatuses(409)
  await witness.createNetwork('elsewhere', '10.77.0.0/24')

  await test.step('copy another project’s template', async () => {
    await page.goto(`${scopePath(project.id)}/clusterTemplate/${await witness.templateId()}`)
    await expect(button(page, 'Edit')).toHaveAccessibleDescription('It belongs to another project')
    await button(page, 'Copy').click()
    await expect(field(page, 'Name')).toHaveValue('kubernetes-copy')
    await field(page, 'Name').fill('base')
    await pick(page, 'Worker flavor', 'm1.tiny')
    await expect(combobox(page, 'Labels key 1')).toHaveValue('kube_tag')
    await field(page, 'Labels value 1').fill('v1.30.1')
    await reviewAndApply(page)
    await expect(heading(page, 'base')).toBeVisible()
  })

  await test.step('create a cluster, seeing what it inherits', async () => {
    await button(page, 'Add to Clusters').click()
    await field(page, 'Name').fill('apps')
    await button(page, 'Nodes').click()
    await expect(combobox(page, 'Worker flavor')).toHaveAttribute('placeholder', 'm1.tiny, from the template')

    await button(page, 'Network').click()
    await pick(page, 'Fixed network', 'elsewhere')
    await combobox(page, 'Fixed subnet').click()
    await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/10\.77\.0\.0/])
    await page.getByRole('listbox').getByRole('option').click()
    await button(page, 'Clear Fixed network').click()
    await expect(combobox(page, 'Fixed subnet')).toHaveValue('')

    await button(page, 'Labels').click()
    await button(page, 'Add auto_healing_enabled').click()
    await page.keyboard.type('true')
    const merge = page.getByRole('checkbox', { name: 'Keep the template’s labels' })
    await merge.uncheck()
    await expect(label(page, 'kube_tag')).toContainText('Dropped')
    await merge.check()
    await expect(label(page, 'kube_tag')).toContainText('Inherited')
    await checkAccessibility(page)
    await reviewAndApply(page)

    await page.getByRole('link', { name: 'apps', exact: true }).click()
    await expect(region(page, 'At a glance')).toContainText('v1.30.1')
    await expect(group(page, 'default-worker')).toContainText('m1.tiny · from the template')
    await expect(label(page, 'auto_healing_enabled')).toHaveText('auto_healing_enabled=true Added')
    await expect(label(page, 'kube_tag')).toHaveText('kube_tag=v1.30.1 Inherited')
  })

  await test.step('save an edit of the template in use as a copy', async () => {
    await region(page, 'At a glance').getByRole('link', { name: 'base' }).click()
    await expect(heading(page, 'base')).toBeVisible()
    await button(page, 'Edit').click()
    await expect(panel(page)).toContainText('In use by 1 cluster')
    await field(page, 'Labels value 1').fill('v1.31.2')
    await button(page, 'Review plan').click()
    await expect(panel(page).getByRole('alert').getByRole('link', { name: 'apps' })).toBeVisible()
    await button(page, 'Save as a copy').click()
    await expect(field(page, 'Name')).toHaveValue('base-copy')
    await reviewAndApply(page)
    await expect(heading(page, 'base-copy')).toBeVisible()
  })

  await test.step('upgrade to the copy', async () => {
    await goTo(page, 'Clusters')
    await expect(row(page, 'apps')).toContainText(/Ready.*v1\.30\.1/)
    await act(page, 'apps', 'Upgrade')
    await page.getByRole('radio', { name: 'base-copy v1.30.1 → v1.31.2' }).check()
    await reviewAndApply(page)
    await expect(region(page, 'At a glance')).toContainText(/v1\.31\.2.*base-copy/)
    expect(await witness.clusters()).toMatchObject([
      { cluster_template_id: await witness.templateId('base-copy') },
    ])
  })
})

test('node groups are added, scaled and deleted on the cluster’s page', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { uuid, api_address } = await witness.createCluster('apps', { node_count: 2 })
  await page.goto(`${scopePath(project.id)}/cluster/${uuid}`)
  await expect(region(page, 'At a glance')).toContainText(`${api_address}`)

  await test.step('a default group keeps all but its bounds', async () => {
    await button(page, 'Actions for default-worker').click()
    await expect(page.getByRole('menuitem', { name: 'Delete node group' })).toBeDisabled()
    await page.getByRole('menuitem', { name: 'Edit' }).click()
    await expect(field(page, 'Maximum nodes')).toBeEditable()
    await expect(panel(page).getByRole('textbox')).toHaveCount(2)
    await button(page, 'Cancel').click()
  })

  await test.step('an edit of the cluster leaves its labels alone', async () => {
    await button(page, 'Edit').click()
    await button(page, 'Labels').click()
    await expect(panel(page)).toContainText('Labels are fixed')
    await field(page, 'Worker nodes').fill('3')
    const sent = page.waitForRequest('**/plans')
    await button(page, 'Review plan').click()
    expect((await sent).postDataJSON().changes[0].inputs).toEqual({ nodeCount: 3 })
    await button(page, 'Close panel').click()
    await button(page, 'Discard').click()
  })

  await test.step('add a group', async () => {
    await button(page, 'Add node group').click()
    await field(page, 'Name').fill('batch')
    await field(page, 'Maximum nodes').fill('2')
    await pick(page, 'Flavor', 'm1.tiny')
    await reviewAndApply(page)
    await expect(group(page, 'batch')).toContainText(/Ready.*1 node.*0 to 2.*m1\.tiny/)
    await expect(region(page, 'At a glance')).toContainText('3 workers')
  })

  await test.step('scale within the bounds', async () => {
    await button(page, 'Scale').click()
    await combobox(page, 'Node group').selectOption({ label: 'batch (1 node)' })
    await field(page, 'Nodes').fill('3')
    await button(page, 'Review plan').click()
    await expect(field(page, 'Nodes')).toHaveAccessibleDescription(/above the maximum of 2/)
    await combobox(page, 'Node group').selectOption({ label: 'default-worker (2 nodes)' })
    await button(page, 'Fewer nodes').click()
    await checkAccessibility(page)
    await button(page, 'Review plan').click()
    await acceptAndApply(page)
    await expect(group(page, 'default-worker')).toContainText(/Ready.*1 node/)
  })

  await test.step('delete the group', async () => {
    await act(page, 'batch', 'Delete node group')
    await acceptAndApply(page)
    await expect(group(page, 'batch')).toBeHidden()
    await expect(region(page, 'At a glance')).toContainText('1 worker')
    expect(await witness.cluster(uuid)).toMatchObject({ node_count: 1 })
  })

  await test.step('a kubeconfig shows in the history', async () => {
    await download(page, button(page, 'Download kubeconfig'))
    await button(page, 'Close').click()
    await expect(region(page, 'History').getByRole('button', { name: /kubeconfig/ })).toContainText(
      project.member.name,
    )
  })
})
