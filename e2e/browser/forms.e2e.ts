import { createPublicKey } from 'node:crypto'

import type { Locator, Page } from '@playwright/test'

import { checkAccessibility, expect, signIn, test } from '../support/browser.ts'
import { instanceInputs } from '../support/changes.ts'
import { scopePath } from '../support/sextant.ts'
import { type Named, only } from '../support/witness.ts'
import { act, apply, button, download, field, heading, pick, region, review } from './steps.ts'

const choice = (within: Page | Locator, name: string) => within.getByRole('combobox', { name, exact: true })

/** Applies the plan on screen, whatever it loses. */
async function acceptAndApply(page: Page) {
  await expect(region(page, 'Verdict')).toBeVisible()
  for (const box of await region(page, 'Verdict').getByRole('checkbox').all()) await box.check()
  await apply(page)
}

async function addRule(page: Page, direction: string, preset: string) {
  await button(page, `Add ${direction} rule`).click()
  await page.getByRole('menuitem', { name: preset, exact: true }).click()
  return page.getByRole('group', { name: new RegExp(`^${direction} rule`, 'i') }).last()
}

test('rules go through the editor and come back, and one that someone else added can be removed', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const { neutron } = witness
  const bastion = await neutron.create('/security-groups', 'security_group', { name: 'bastion' })
  await page.goto(`${scopePath(project.id)}/securityGroup?create=securityGroup`)
  await field(page, 'Name').fill('web')
  await choice(await addRule(page, 'inbound', 'HTTPS'), 'From').selectOption('Anywhere (IPv6)')
  await choice(await addRule(page, 'inbound', 'Ping'), 'From').selectOption('This group')
  await choice(await addRule(page, 'inbound', 'SSH'), 'From').selectOption('Another group')
  const custom = await addRule(page, 'outbound', 'Custom')
  await choice(custom, 'Protocol').selectOption('UDP')
  await field(custom, 'First port').fill('6000')
  await field(custom, 'Last port').fill('5000')
  await field(custom, 'Address range').fill('10.0.0.0/8')
  await button(page, 'Review plan').click()
  await expect(choice(page, 'Security group')).toHaveAttribute('aria-invalid', 'true')
  await expect(field(custom, 'Last port')).toHaveAccessibleDescription(/ends before it starts/)
  await checkAccessibility(page)
  await pick(page, 'Security group', 'bastion')
  await field(custom, 'Last port').fill('6010')
  await review(page, 'Harmless')
  await expect(region(page, 'Change')).toContainText(/TCP 22 from group bastion/)
  await apply(page)

  const { id } = only(await neutron.list('/security-groups?name=web', 'security_groups'))
  const columns = [
    'direction',
    'ethertype',
    'protocol',
    'port_range_min',
    'port_range_max',
    'remote_group_id',
  ]
  async function rules() {
    const path = `/security-group-rules?security_group_id=${id}`
    const all = await neutron.list<Record<string, string | null>>(path, 'security_group_rules')
    return all.map((rule) => columns.flatMap((name) => rule[name] ?? []).join(' ')).toSorted()
  }
  const made = [
    'egress IPv4',
    'egress IPv4 udp 6000 6010',
    'egress IPv6',
    `ingress IPv4 icmp 8 ${id}`,
    `ingress IPv4 tcp 22 22 ${bastion.id}`,
    'ingress IPv6 tcp 443 443',
  ]
  expect(await rules()).toEqual(made)

  const theirs = { direction: 'ingress', protocol: 'gre', security_group_id: id }
  await neutron.create('/security-group-rules', 'security_group_rule', theirs)
  await button(page, 'Edit').click()
  await expect(choice(page, 'Security group')).toHaveValue('bastion')
  const gre = page
    .getByRole('group', { name: /^Inbound rule/ })
    .filter({ has: field(page, 'Protocol name or number') })
  await gre.getByRole('button', { name: 'Remove' }).click()
  await addRule(page, 'inbound', 'HTTP')
  await button(page, 'Review plan').click()
  await expect(region(page, 'Change').getByRole('definition').getByRole('listitem')).toHaveText([
    /^Removed: .*GRE/,
    /^Added: .*TCP 80/,
    '6 unchanged',
  ])
  await acceptAndApply(page)
  expect(await rules()).toEqual([...made, 'ingress IPv4 tcp 80 80'].toSorted())
})

test('a server group is made, replaced and deleted', async ({ signedInPage: page, project, witness }) => {
  const groups = () => witness.nova.list('/os-server-groups', 'server_groups')
  await page.goto(`${scopePath(project.id)}/serverGroup?create=serverGroup`)
  await field(page, 'Name').fill('db')
  await choice(page, 'Policy').selectOption('affinity')
  await review(page, 'Harmless')
  await apply(page)
  expect(await groups()).toMatchObject([{ name: 'db', policy: 'affinity' }])

  await button(page, 'Edit').click()
  await choice(page, 'Policy').selectOption('anti-affinity')
  await button(page, 'Advanced').click()
  await field(page, 'Most instances on one host').fill(' 2 ')
  await button(page, 'Review plan').click()
  await expect(region(page, 'Change')).toContainText('Most instances on one host: 1 becomes 2')
  await acceptAndApply(page)
  expect(await groups()).toMatchObject([{ policy: 'anti-affinity', rules: { max_server_per_host: 2 } }])

  await act(page, 'db', 'Delete')
  await acceptAndApply(page)
  expect(await groups()).toEqual([])
})

test('an administrator manages a flavor, its access and a quota', async ({
  page,
  project,
  tenancy,
  admin,
}) => {
  await signIn(page, await tenancy.addAdmin(project))
  const name = tenancy.flavorName()
  const flavors = async (): Promise<Named[]> =>
    (await admin.nova.list('/flavors/detail?is_public=None', 'flavors')).filter((each) => each.name === name)
  await page.goto(`${scopePath(project.id)}/flavor?create=flavor`)
  const typed = { Name: name, vCPUs: '2', Memory: '256', 'Root disk': '1' }
  for (const [label, value] of Object.entries(typed)) await field(page, label).fill(value)
  await review(page, 'Harmless')
  await apply(page)

  await button(page, 'Edit').click()
  await button(page, 'More').click()
  await button(page, 'Add to Extra specs').click()
  await field(page, 'Extra specs key 1').fill('team')
  await field(page, 'Extra specs value 1').fill('shop')
  await review(page, 'Harmless')
  await apply(page)
  const flavor = only(await flavors())
  expect(flavor).toMatchObject({ vcpus: 2, ram: 256, disk: 1, extra_specs: { team: 'shop' } })

  const access = () => admin.nova.list(`/flavors/${flavor.id}/os-flavor-access`, 'flavor_access')
  await page.goto(`${scopePath(project.id)}/flavorAccess?create=flavorAccess&with=flavorId%3D${flavor.id}`)
  await expect(choice(page, 'Flavor')).toHaveValue(name)
  await pick(page, 'Project', project.name)
  await review(page, 'Harmless')
  await apply(page)
  expect(await access()).toMatchObject([{ tenant_id: project.id }])
  await page.getByRole('button', { name: /^Actions for/ }).click()
  await page.getByRole('menuitem').last().click()
  await acceptAndApply(page)
  expect(await access()).toEqual([])

  await page.goto(`${scopePath(project.id)}/flavor?delete=flavor&id=${flavor.id}`)
  await acceptAndApply(page)
  expect(await flavors()).toEqual([])

  const quota = () => admin.nova.get(`/os-quota-sets/${project.id}`)
  await page.goto(`${scopePath(project.id)}/quotaSet?create=quotaSet`)
  await pick(page, 'Project', project.name)
  await field(page, 'Instances').fill('3')
  await review(page, 'Harmless')
  await apply(page)
  await button(page, 'Edit').click()
  await expect(field(page, 'Instances')).toHaveValue('3')
  await field(page, 'vCPUs').fill('-1')
  await button(page, 'Network').click()
  await field(page, 'Floating IPs').fill('4')
  await review(page, 'Harmless')
  await apply(page)
  expect(await admin.neutron.get(`/quotas/${project.id}`)).toMatchObject({ quota: { floatingip: 4 } })

  // Deleting a quota only forgets it.
  await page.goto(`${scopePath(project.id)}/quotaSet?delete=quotaSet&id=${project.id}`)
  await acceptAndApply(page)
  expect(await quota()).toMatchObject({ quota_set: { instances: 3, cores: -1 } })
})

test('an RSA key is made in the browser', async ({ signedInPage: page, project, witness }) => {
  await page.goto(`${scopePath(project.id)}/keypair?create=keypair`)
  await field(page, 'Name').fill('windows')
  await choice(page, 'Key type').selectOption('RSA')
  const file = await download(page, button(page, 'Generate a new key'))
  await review(page, 'Harmless')
  await apply(page)
  await expect(heading(page, 'windows')).toBeVisible()

  const modulus = Buffer.from(createPublicKey(file.text).export({ format: 'jwk' }).n ?? '', 'base64url')
  const head = Buffer.from('\0\0\0\x07ssh-rsa\0\0\0\x03\x01\0\x01\0\0\x01\x81\0', 'latin1')
  const line = `ssh-rsa ${Buffer.concat([head, modulus]).toString('base64')} windows`
  expect(only(await witness.keypairs()).public_key).toBe(line)
})

test('an edit removes what others added, keeps secrets, and replaces when the cloud cannot do less', async ({
  signedInPage: page,
  project,
  sextant,
  admin,
  witness,
  allowStatuses,
}) => {
  allowStatuses(422)
  const cloudMonitoring = { script: '#!/bin/sh\necho watching\n', serviceUserId: 'old' }
  const id = await sextant.create(
    'instance',
    instanceInputs('web', { flavorName: 'm1.small', cloudMonitoring }),
  )
  await witness.nova.post(`/servers/${id}/metadata`, { metadata: { theirs: 'x' } })
  await page.goto(`${scopePath(project.id)}/instance?edit=instance&id=${id}`)
  await button(page, 'Metadata and tags').click()
  const theirs = page.getByRole('group', { name: 'Metadata' }).locator('div:has(> input[value=theirs])')
  await theirs.getByRole('button', { name: 'Remove' }).click()
  await review(page, 'Harmless')
  await apply(page)
  expect((await witness.server(id)).metadata).toEqual({ service_user_id: 'old' })

  await button(page, 'Edit').click()
  await page.getByRole('radio', { name: 'm1.tiny' }).check()
  await button(page, 'Cloud monitoring').click()
  await expect(field(page, 'Monitoring script')).toHaveValue('Set, unchanged')
  await field(page, 'Service user ID').fill('new')
  await button(page, 'Review plan').click()
  await expect(page.getByRole('alert')).toContainText('A root disk cannot shrink')
  await button(page, 'Replace it instead').click()
  await expect(region(page, 'Verdict').getByRole('heading')).toHaveText('Destroys data')
  await acceptAndApply(page)

  const successor = await admin.server(only(await witness.servers()).id)
  expect(successor.id).not.toBe(id)
  expect(successor).toMatchObject({
    flavor: { original_name: 'm1.tiny' },
    metadata: { service_user_id: 'new' },
  })
  expect(atob(successor['OS-EXT-SRV-ATTR:user_data'] ?? '')).toContain('echo watching')
})
