import { checkAccessibility, expect, test } from '../support/browser.ts'
import { verifyKubeconfig } from '../support/kubeconfig.ts'
import { only } from '../support/witness.ts'
import { publicKeyOf } from './ssh-key.ts'
import {
  act,
  apply,
  button,
  describeInstance,
  download,
  field,
  fillSignIn,
  goTo,
  heading,
  panel,
  pick,
  region,
  REQUEST_ID,
  review,
  row,
} from './steps.ts'

test('from signing in to a server and a cluster, and back to nothing', async ({
  page,
  project,
  tenancy,
  witness,
}) => {
  test.slow()
  await tenancy.grant(project.member, await tenancy.addBareProject(), 'member')
  const sent: string[] = []
  let loads = 0
  page.on('request', (request) => sent.push(request.postData() ?? ''))
  page.on('load', () => (loads += 1))

  await test.step('sign in and pick a project', async () => {
    await page.goto('/')
    await fillSignIn(page, project.member)
    await page.getByRole('link', { name: project.name }).click()
    await expect(region(page, 'Needs attention')).toContainText('Nothing is wrong')
  })

  await test.step('make a key pair in the browser', async () => {
    await goTo(page, 'Key pairs')
    await button(page, 'Create key pair').click()
    await field(page, 'Name').fill('laptop')
    const file = await download(page, button(page, 'Generate a new key'))
    expect(file.name).toBe('laptop')
    await expect(panel(page)).toContainText('chmod 600 laptop')
    await review(page, 'Harmless')
    await apply(page)
    await expect(heading(page, 'laptop')).toBeVisible()
    expect(only(await witness.keypairs()).public_key).toBe(`${publicKeyOf(file.text)} laptop`)
  })

  await test.step('launch an instance, and watch it start', async () => {
    await goTo(page, 'Instances')
    await button(page, 'Launch instance').click()
    await describeInstance(page, 'web')
    await pick(page, 'Key pair', 'laptop')
    await review(page, 'Harmless')
    await expect(region(page, 'Change')).toContainText(/cirros.*m1\.tiny.*private/)
    expect(await witness.servers()).toEqual([])
    await button(page, 'Apply').click()
    // A quick cloud may finish first and open the instance's page; Escape does no harm there.
    await expect(region(page, 'Verdict')).toBeHidden()
    await page.keyboard.press('Escape')
    await goTo(page, 'Instances')
    await expect(row(page, 'web').getByRole('cell', { name: 'Active', exact: true })).toBeVisible()
    await expect(button(page, 'Operations')).toBeVisible()
    expect(only(await witness.servers())).toMatchObject({ name: 'web', status: 'ACTIVE', key_name: 'laptop' })
  })

  await test.step('rename it', async () => {
    await page.getByRole('link', { name: 'web', exact: true }).click()
    await button(page, 'Edit').click()
    await field(page, 'Name').fill('shop')
    await expect(panel(page).getByText('In place')).toBeVisible()
    await review(page, 'Harmless')
    await expect(region(page, 'Change').getByRole('definition')).toHaveText([/web becomes shop/])
    await apply(page)
    await expect(heading(page, 'shop')).toBeVisible()
    expect(only(await witness.servers()).name).toBe('shop')
  })

  await test.step('resize it', async () => {
    await button(page, 'Edit').click()
    await expect(page.getByRole('radio', { name: 'm1.tiny' })).toBeChecked()
    await page.getByRole('radio', { name: 'm1.small' }).check()
    await review(page, 'Causes downtime')
    await expect(region(page, 'Change').getByRole('definition')).toHaveText([
      /m1\.tiny.* becomes m1\.small.*Resize/,
    ])
    await checkAccessibility(page)
    await apply(page)
    await expect(region(page, 'Configuration')).toContainText('m1.small')
    expect(only(await witness.servers())).toMatchObject({
      status: 'ACTIVE',
      flavor: { original_name: 'm1.small' },
    })

    const history = region(page, 'History')
    await expect(history.getByRole('button', { name: /Succeeded/ })).toHaveCount(3)
    await history.getByRole('button').first().click()
    await expect(history).toContainText(/m1\.tiny.* becomes m1\.small/)
    await expect(history.getByTitle(REQUEST_ID).first()).toBeVisible()
  })

  await test.step('create a cluster and download its kubeconfig', async () => {
    await goTo(page, 'Clusters')
    await button(page, 'Create cluster').click()
    await field(page, 'Name').fill('apps')
    await pick(page, 'Template', 'kubernetes')
    await field(page, 'Worker nodes').fill('2')
    await review(page, 'Harmless')
    await apply(page)
    const cluster = only(await witness.clusters())
    expect(cluster).toMatchObject({ name: 'apps', status: 'CREATE_COMPLETE', node_count: 2 })

    const file = await download(page, button(page, 'Download kubeconfig'))
    expect(file.name).toBe('apps.kubeconfig')
    await verifyKubeconfig(file.text, witness, cluster.uuid)
    const note = page.getByRole('dialog', { name: 'The kubeconfig of apps' })
    await expect(note).toContainText(/KUBECONFIG=.*apps\.kubeconfig.*made in this browser.*until/)
    await checkAccessibility(page)
    await button(note, 'Close').click()
  })

  await test.step('see both on the dashboard', async () => {
    await goTo(page, 'Dashboard')
    await expect(region(page, 'Instances').getByRole('link', { name: 'shop' })).toBeVisible()
    await expect(region(page, 'Clusters').getByRole('link', { name: 'apps' })).toBeVisible()
    await region(page, 'Instances').getByRole('link', { name: 'Active 1' }).click()
    await expect(page.getByRole('searchbox')).toHaveValue('status:ACTIVE')
  })

  for (const [list, name] of [
    ['Instances', 'shop'],
    ['Clusters', 'apps'],
    ['Key pairs', 'laptop'],
  ] as const) {
    await test.step(`delete ${name}`, async () => {
      await goTo(page, list)
      await page.getByRole('link', { name, exact: true }).click()
      await expect(heading(page, name)).toBeVisible()
      await act(page, name, 'Delete')
      await expect(region(page, 'Verdict').getByRole('heading')).toHaveText('Destroys data')
      await expect(button(page, 'Apply')).toBeDisabled()
      await page.getByRole('checkbox', { name: `I accept what is lost from ${name}` }).check()
      await apply(page)
      await expect(page.getByRole('heading', { name: `No ${list.toLowerCase()} yet` })).toBeVisible()
    })
  }
  expect(await Promise.all([witness.servers(), witness.clusters(), witness.keypairs()])).toEqual([[], [], []])
  expect(sent.join()).not.toContain('PRIVATE KEY')
  expect(loads).toBe(1)
})
