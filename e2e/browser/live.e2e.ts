import type { Page, Request } from '@playwright/test'

import { expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { heading, row } from './steps.ts'

test('seven tabs share one event stream, and show what the cloud does not report as a change', async ({
  signedInPage: first,
  context,
  project,
  witness,
}) => {
  const server = await witness.bootServer('web')
  const streams = new Set<Request>()
  context.on('request', (request) => request.url().endsWith('/api/v1/events') && streams.add(request))
  context.on('requestfailed', (request) => streams.delete(request))
  const list = `${scopePath(project.id)}/instance?columns=addresses,allTags`

  // One more than the connections that a browser allows to a host.
  const others: Page[] = []
  await first.goto(list)
  while (others.length < 5) others.push(await context.newPage())
  for (const tab of others) await tab.goto(list)
  const detail = await context.newPage()
  await detail.goto(`${scopePath(project.id)}/instance/${server.id}`)
  await expect(heading(detail, 'web')).toBeVisible()
  await expect.poll(() => [...streams].map((stream) => stream.frame().page())).toEqual([first])

  await witness.nova.put(`/servers/${server.id}/tags`, { tags: ['blue'] })
  for (const tab of [first, ...others]) await expect(row(tab, 'web')).toContainText('blue')
  await expect(detail.getByRole('main')).toContainText('blue')

  // The stream passes to a tab that is left.
  const [last, ...closed] = others.toReversed()
  for (const tab of [first, ...closed]) await tab.goto('about:blank')
  const [port] = await witness.ports(server.id)
  await witness.createRouter(port?.fixed_ips[0]?.subnet_id ?? '')
  const { floating_ip_address: address } = await witness.createFloatingIp({ port_id: port?.id })
  await expect(row(last ?? first, 'web')).toContainText(address)
  await expect(detail.getByRole('main')).toContainText(address)
})
