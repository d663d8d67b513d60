import { EventEmitter, once } from 'node:events'
import { gzipSync } from 'node:zlib'

import { checkAccessibility, expect, test } from '../support/browser.ts'
import { scopePath } from '../support/sextant.ts'
import { button, field, goTo, panel, region, row } from './steps.ts'

test('a file is recognised, and its upload outlasts the form', async ({
  signedInPage: page,
  project,
  witness,
}) => {
  const choose = (name: string, buffer: Buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' })
  const iso = Buffer.alloc(2 ** 20)
  iso.write('\x01CD001\x01', 2 ** 15)

  await page.goto(`${scopePath(project.id)}/image`)
  await button(page, 'Upload image').click()
  await choose('nothing.img', Buffer.alloc(0))
  await expect(panel(page)).toContainText('nothing.img is empty.')
  await choose('packed.iso.gz', gzipSync(iso))
  await expect(panel(page)).toContainText('packed with gzip')
  await choose('rescue-1.2.IMG', iso)
  await expect(field(page, 'Name')).toHaveValue('rescue-1.2')
  await checkAccessibility(page)

  const gate = new EventEmitter()
  const opened = once(gate, 'open')
  await page.route('**/image-uploads?*', (route) => opened.then(() => route.continue()))
  await button(panel(page), 'Upload').click()
  await goTo(page, 'Instances')
  await expect(region(page, 'Uploads')).toContainText('Uploading rescue-1.2')
  await checkAccessibility(page)
  gate.emit('open')
  await expect(region(page, 'Uploads')).toBeHidden()

  await goTo(page, 'Images')
  await expect(row(page, 'rescue-1.2')).toContainText('Active')
  expect(await witness.glance.list(`/images?owner=${project.id}`, 'images')).toMatchObject([
    { disk_format: 'iso', size: iso.length },
  ])
})
