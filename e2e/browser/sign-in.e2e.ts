import { expect, signIn, test } from '../support/browser.ts'
import { CLOUD, ONE_USE, UNREACHABLE_CLOUD } from '../support/environment.ts'
import { scopePath } from '../support/sextant.ts'
import { button, field, fillSignIn, goTo, heading, REQUEST_ID } from './steps.ts'

test('a wrong password is explained, and what was typed stays', async ({ page, project, allowStatuses }) => {
  allowStatuses(401)
  await page.goto('/')
  await fillSignIn(page, { name: project.member.name, password: 'not-this-one' })
  await expect(page.getByRole('alert')).toContainText(/password/i)
  await expect(page.getByRole('alert')).toContainText(REQUEST_ID)
  await expect(field(page, 'User name')).toHaveValue(project.member.name)
  await expect(field(page, 'Password')).toHaveValue('not-this-one')
})

test('an unreachable cloud is explained, and what was typed works on another @cloud-agnostic', async ({
  page,
  project,
  allowStatuses,
}) => {
  allowStatuses(502)
  await page.goto('/')
  await page.getByRole('combobox', { name: 'Cloud' }).selectOption(UNREACHABLE_CLOUD)
  await fillSignIn(page, project.member)
  await expect(page.getByRole('alert')).toContainText(/unreachable.*refused/i)

  await page.getByRole('combobox', { name: 'Cloud' }).selectOption(CLOUD)
  await button(page, 'Sign in').click()
  await expect(heading(page, 'Dashboard')).toBeVisible()
})

test('a token signs in, the start page remembers the project, and signing out forgets it', async ({
  page,
  project,
}) => {
  await page.goto('/')
  await page.getByRole('radio', { name: 'Token' }).check()
  await field(page, 'Token').fill(` ${project.witness.token} `)
  await button(page, 'Sign in').click()
  await expect(heading(page, 'Dashboard')).toBeVisible()
  await page.goto('/')
  await expect(page).toHaveTitle(`Dashboard · ${project.name} · Sextant`)

  await button(page, `Account: ${project.member.name}`).click()
  const answered = page.waitForResponse((response) => response.request().method() === 'DELETE')
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await answered
  expect((await page.request.get(`/api/v1${scopePath(project.id)}`, { headers: ONE_USE })).status()).toBe(401)
  await page.goto('/')
  await expect(heading(page, 'Sign in')).toBeVisible()
})

test('a signed-out visit returns to its address, and so does a login that ends @cloud-agnostic', async ({
  page,
  project,
  allowStatuses,
}) => {
  allowStatuses(401)
  const address = `${scopePath(project.id)}/flavor?q=tiny&sort=-ram`
  await page.goto(address)
  await fillSignIn(page, project.member)
  await expect(page).toHaveURL(address)
  await expect(page.getByRole('rowheader')).toHaveText(['m1.tiny'])

  await goTo(page, 'Images')
  await page.request.delete(`/api/v1/clouds/${CLOUD}/session`, { data: {}, headers: ONE_USE })
  await fillSignIn(page, project.member)
  await expect(heading(page, 'Images')).toBeVisible()
})

test('a user without projects is told so', async ({ page, tenancy }) => {
  await page.goto('/')
  await fillSignIn(page, await tenancy.addUser('alone'))
  await expect(page.getByText('You have no projects')).toBeVisible()
})

test('switching project keeps the page and changes the rows', async ({ page, project, tenancy }) => {
  const other = await tenancy.addBareProject()
  await tenancy.grant(project.member, other, 'member')
  await signIn(page, project.member)
  await page.goto(`${scopePath(project.id)}/subnet?q=10.30.0.0`)
  await expect(page.getByRole('rowheader')).toHaveText(['private'])

  await page.getByRole('button', { name: /^Switch project/ }).click()
  await page.getByRole('menuitemradio', { name: other.name }).click()
  await expect(page).toHaveURL(`${scopePath(other.id)}/subnet`)
  await page.getByRole('searchbox').fill('10.30.0.0')
  await expect(page.getByRole('heading', { name: 'No subnets match' })).toBeVisible()
})
