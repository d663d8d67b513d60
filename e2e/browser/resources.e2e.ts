import { checkAccessibility, expect, signIn, test } from '../support/browser.ts'
import { instanceInputs } from '../support/changes.ts'
import { verifyKubeconfig } from '../support/kubeconfig.ts'
import { scopePath } from '../support/sextant.ts'
import { act, apply, button, download, field, goTo, heading, pick, region, review, row } from './steps.ts'

test('changes made outside show without a reload', async ({
  signedInPage: page,
  project,
  witness,
  allowStatuses,
}) => {
  await page.goto(`${scopePath(project.id)}/instance`)
  await expect(page.getByRole('heading', { name: 'No instances yet' })).toBeVisible()
  const { id } = await witness.bootServer('outsider')
  await expect(row(page, 'outsider')).toContainText(/Active.*10\.30\.0\.\d+.*m1\.tiny.*cirros/)

  await page.getByRole('link', { name: 'outsider' }).click()
  await expect(heading(page, 'outsider')).toBeVisible()
  await witness.nova.put(`/servers/${id}`, { server: { name: '<b>renamed</b>' } })
  await expect(heading(page, '<b>renamed</b>')).toBeVisible()

  allowStatuses(404)
  await witness.deleteServer(id)
  await expect(heading(page, '<b>renamed</b> was deleted')).toBeVisible()
})

test('actions follow the status, and protection stops a delete', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { id } = await witness.bootServer('web')
  await page.goto(`${scopePath(project.id)}/instance`)
  await button(page, 'Actions for web').click()
  await expect(page.getByRole('menuitem')).toHaveText([
    'Edit',
    'Stop',
    'Reboot',
    'Snapshot',
    'More',
    'Launch another like this',
    'Copy ID',
    'Export as code',
    'Adopt',
    'Protect',
    'Delete',
  ])
  await checkAccessibility(page)
  await page.getByRole('menuitem', { name: 'Stop' }).click()
  await button(page.getByRole('dialog', { name: 'Stop web?' }), 'Stop').click()
  await expect(region(page, 'Notifications')).toContainText(/Stop.*web/)
  await expect(row(page, 'web')).toContainText('Stopped')
  expect((await witness.server(id)).status).toBe('SHUTOFF')

  await page.getByRole('link', { name: 'web', exact: true }).click()
  await expect(heading(page, 'web')).toBeVisible()
  await act(page, 'web', 'Protect')
  await expect(page.getByRole('main').getByText('Protected', { exact: true })).toBeVisible()
  await button(page, 'Actions for web').click()
  await expect(page.getByRole('menuitem', { name: 'Start' })).toBeEnabled()
  await expect(page.getByRole('menuitem', { name: 'Reboot' })).toHaveAccessibleDescription(
    'Not while stopped',
  )
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toHaveAccessibleDescription('It is protected')
})

test('an edit sends only what changed, and keeps a secret that it cannot read', async ({
  signedInPage: page,
  project,
  sextant,
  witness,
}) => {
  await witness.neutron.create('/security-groups', 'security_group', { name: 'public-web' })
  const id = await sextant.create(
    'instance',
    instanceInputs('web', { adminPass: 'hush', metadata: { team: 'blue' } }),
  )
  await page.goto(`${scopePath(project.id)}/instance/${id}`)
  await button(page, 'Edit').click()
  await button(page, 'First boot').click()
  await expect(field(page, 'Administrator password')).toHaveValue('Set, unchanged')
  await pick(page, 'Security groups', 'public-web')
  await button(page, 'Metadata and tags').click()
  await button(page, 'Remove entry 1 of Metadata').click()

  const planned = page.waitForRequest('**/plans')
  await review(page, 'Harmless')
  expect(Object.keys((await planned).postDataJSON().changes[0].inputs)).toEqual([
    'securityGroupIds',
    'metadata',
  ])
  await apply(page)
  const server = await witness.server(id)
  expect(server.metadata).toEqual({})
  expect(server.security_groups?.map(({ name }) => name).toSorted()).toEqual(['default', 'public-web'])
})

test('a reader sees everything, and why it cannot be changed', async ({ page, project, witness }) => {
  await witness.bootServer('web')
  await signIn(page, project.reader)
  await page.goto(`${scopePath(project.id)}/instance`)
  await expect(button(page, 'Launch instance')).toBeDisabled()
  await button(page, 'Launch instance').hover()
  await expect(page.getByRole('tooltip', { includeHidden: true })).toContainText(/role/)

  await button(page, 'Actions for web').click()
  await expect(page.getByRole('menuitem', { disabled: false })).toHaveText(['Copy ID', 'Export as code'])
  await checkAccessibility(page)
  await page.keyboard.press('Escape')
  await page.getByRole('link', { name: 'web', exact: true }).click()
  await expect(button(page, 'Edit')).toHaveAccessibleDescription(/role/)

  // Key pairs belong to the user, not to the project.
  await goTo(page, 'Key pairs')
  await expect(button(page, 'Create key pair')).toBeEnabled()

  await goTo(page, 'Flavors')
  await expect(button(page, 'Create flavor')).toHaveAccessibleDescription('This needs the admin role.')
  await expect(page.getByRole('list', { name: 'Admin' })).toBeHidden()
})

test('without WebCrypto the server makes the kubeconfig’s key, and the page says so', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { uuid } = await witness.createCluster('apps')
  await page.addInitScript('delete Crypto.prototype.subtle')
  await page.goto(`${scopePath(project.id)}/cluster`)
  await button(page, 'Actions for apps').click()
  const file = await download(page, page.getByRole('menuitem', { name: 'Download kubeconfig' }))
  await verifyKubeconfig(file.text, witness, uuid)
  await expect(page.getByRole('dialog')).toContainText('the server made the private key')
})

test('search and sort live in the address, and an unknown one says so @cloud-agnostic', async ({
  signedInPage: page,
  project,
}) => {
  await page.goto(`${scopePath(project.id)}/flavor`)
  await page.getByRole('searchbox').pressSequentially('m1.')
  await button(page, 'Memory').click()
  await expect(page).toHaveURL(/\?q=m1\.&sort=-ram$/)
  await page.reload()
  await expect(page.getByRole('rowheader').last()).toHaveText('m1.tiny')
  await expect(page.getByRole('columnheader', { name: 'Memory' })).toHaveAttribute('aria-sort', 'descending')

  for (const address of [
    `${scopePath(project.id)}/teapot`,
    `${scopePath(project.id)}/a/b/c`,
    '/clouds/a/b',
    '/nowhere',
  ]) {
    await page.goto(address)
    await expect(heading(page, 'Page not found')).toBeVisible()
    await checkAccessibility(page)
  }
})
