import { checkAccessibility, expect, signIn, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { only } from '../support/witness.ts'
import {
  act,
  addVolume,
  apply,
  button,
  field,
  goTo,
  heading,
  panel,
  pick,
  region,
  review,
  row,
} from './steps.ts'

test('from an empty project to a reachable server with a data disk, and its map', async ({
  page,
  tenancy,
}) => {
  const { id, member, witness } = await tenancy.addEmptyProject()
  await signIn(page, member)
  await page.goto(`${scopePath(id)}/map`)
  await expect(page.getByRole('heading', { name: 'Nothing to map yet' })).toBeVisible()

  await test.step('launch, with the network in the same plan', async () => {
    await button(page, 'Launch instance').click()
    await field(page, 'Name').fill('web')
    await pick(page, 'Image', 'cirros')
    await page.getByRole('radio', { name: 'm1.tiny' }).check()
    await button(panel(page), 'Set up networking').click()
    await expect(page.getByRole('combobox', { name: 'Outside network' })).toHaveValue('public')
    await field(page, 'Network name').fill('front')
    await button(page, 'Add to DNS servers').click()
    await field(page, 'DNS servers 1').fill('192.0.2.53')
    await page.getByRole('radio', { name: 'Allocate new' }).check()
    await expect(page.getByRole('combobox', { name: 'External network' })).toHaveValue('public')
    await review(page, 'Harmless')
    await expect(region(page, '7 changes')).toBeVisible()
    await apply(page)
    await expect(heading(page, 'web')).toBeVisible()
  })
  const server = only(await witness.servers())
  const ip = only(await witness.floatingIps())
  expect(ip.port_id).toBe(only(await witness.ports(server.id)).id)
  expect(await witness.neutron.list(`/subnets?project_id=${id}`, 'subnets')).toMatchObject([
    { name: 'front-subnet', cidr: '10.10.0.0/24', dns_nameservers: ['192.0.2.53'] },
  ])

  await test.step('add a data disk', async () => {
    await addVolume(page, 'data')
    const volume = only(await witness.cinder.list('/volumes', 'volumes'))
    expect((await witness.volume(volume.id)).attachments).toMatchObject([{ server_id: server.id }])
    await act(page, 'web', 'Protect')
  })

  await test.step('the map shows it all', async () => {
    await goTo(page, 'Map')
    const outside = region(page, 'Outside: public')
    await expect(outside.getByRole('link')).toHaveText([
      'public',
      'front-router',
      'front',
      '10.10.0.0/24',
      'web',
      ip.floating_ip_address,
      'data',
    ])
    await expect(outside.getByRole('img', { name: 'Protected' })).toBeVisible()
  })
})

test('setting up networking avoids overlaps and resumes, and the map outlasts a service @cloud-agnostic', async ({
  page,
  project,
  tenancy,
  admin,
  witness,
  allowStatuses,
}) => {
  await Promise.all([
    ...['web-1', 'web-2', 'web-3'].map((name) => witness.bootServer(name)),
    admin.neutron.put(`/quotas/${project.id}`, { quota: { router: 0 } }),
    admin.setQuota(project.id, { instances: 3 }),
  ])
  await signIn(page, await tenancy.addAdmin(project))
  await page.goto(`${scopePath(project.id)}/network`)
  await button(page, 'Actions for public').click()
  await expect(page.getByRole('menuitem', { name: /^Delete/ })).toContainText('another project')
  await page.keyboard.press('Escape')

  await test.step('a second attempt makes only what is left', async () => {
    await button(page, 'Set up networking').click()
    await expect(field(page, 'Network name')).toHaveValue('private-2')
    const range = field(page, 'Address range')
    await range.fill('10.30.0.128/25')
    await button(page, 'Review plan').click()
    await expect(range).toHaveAccessibleDescription(/overlaps 10.30.0.0\/24/)
    await range.fill('10.31.0.0/24')
    await review(page, 'Harmless, but likely to be refused')
    await button(page, 'Apply').click()
    await page.getByRole('link', { name: 'Back to the form' }).click()
    await admin.neutron.put(`/quotas/${project.id}`, { quota: { router: 1 } })
    await review(page, 'Harmless')
    await apply(page)
    expect(await witness.neutron.list(`/networks?project_id=${project.id}`, 'networks')).toHaveLength(2)
  })

  await test.step('the map folds, filters and leads on while Cinder is down', async () => {
    allowStatuses(502, 409)
    await page.route('**/resources/volume?*', (route) => route.fulfill({ status: 502 }))
    await goTo(page, 'Map')
    await expect(page.getByText('Volumes cannot be read')).toBeVisible()
    await expect(region(page, 'Outside: public')).toContainText(/private-2-router.*10.31.0.0/)
    const inside = region(page, 'No router to the outside')
    await button(inside, '3 instances of web*').press('Enter')
    await expect(inside.getByRole('link', { name: /^web-/ })).toHaveCount(3)
    await checkAccessibility(page)
    await page.getByRole('searchbox').fill('web-2')
    await expect(inside.getByRole('link', { name: /^web-/ })).toHaveText(['web-2'])

    await inside.getByRole('link', { name: 'private', exact: true }).press('Enter')
    // Its subnet has the same name, and may show before the network's own buttons do.
    await expect(button(page, 'Edit')).toBeVisible()
    await button(page, 'Actions for private').first().click()
    await page.getByRole('menuitem', { name: 'Delete', exact: true }).click()
    await expect(panel(page).getByRole('alert')).toContainText(/Still in use.*web-1/)
  })

  await test.step('the list of quotas tells use, and leads to the form', async () => {
    await page.goto(`${scopePath(project.id)}/quotaSet?q=${project.name}&sort=-fullest`)
    await expect(row(page, project.name)).toContainText('100%')
    await page.getByRole('link', { name: '3 of 3 Full' }).click()
    await expect(field(page, 'Instances')).toHaveValue('3')
  })
})
