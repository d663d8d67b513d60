import { writeFileSync } from 'node:fs'

import { startDemoCloud } from '@sextant/demo-cloud'
import { stringify } from 'yaml'

import { expect, test } from '../support/browser.ts'
import { startServer } from '../support/server.ts'
import { button, fillSignIn, goTo, heading, region } from './steps.ts'

test('without Magnum and Heat their sections say so, and the rest works @cloud-agnostic', async ({
  page,
}, testInfo) => {
  const cloud = await startDemoCloud({ without: ['container-infra', 'orchestration'] })
  const clouds = testInfo.outputPath('clouds.yaml')
  writeFileSync(clouds, stringify({ clouds: { plain: { auth: { auth_url: cloud.authUrl } } } }))
  const server = await startServer(
    ['--clouds', clouds, '--port', '0', '--data', testInfo.outputPath('data')],
    testInfo.outputPath('server.log'),
  )
  try {
    await page.goto(server.url)
    await fillSignIn(page, { name: 'demo', password: 'demo' })
    await page.getByRole('link', { name: /^demo/ }).click()
    await expect(region(page, 'Instances').getByRole('list', { name: 'Newest' })).toBeVisible()
    await expect(region(page, 'Clusters')).toContainText('does not offer Magnum')
    await expect(button(page, 'Create cluster')).toHaveAccessibleDescription(/does not offer Magnum/)
    for (const name of ['Clusters', 'Node groups', 'Cluster templates']) {
      await page.getByRole('list', { name: 'Kubernetes' }).getByRole('link', { name, exact: true }).click()
      await expect(heading(page, `${name} are not available here`)).toBeVisible()
    }
    await page.getByRole('list', { name: 'Orchestration' }).getByRole('link', { name: 'Stacks' }).click()
    await expect(heading(page, 'Stacks are not available here')).toBeVisible()
    await expect(page.getByRole('main')).toContainText('does not offer Heat')

    // An instance's page asks which stack made it.
    await goTo(page, 'Instances')
    await page.getByRole('rowheader').getByRole('link').first().click()
    await expect(region(page, 'Overview')).toBeVisible()
  } finally {
    // An open page would log the end of its event stream as an error.
    await page.close()
    await server.stop()
    await cloud.close()
  }
})
