/** From a key to the rows that it asks for. No sample repeats a request that the page could remember. */
import type { Locator, Page } from '@playwright/test'
import { listSchema } from '@sextant/resources'

import { replyOf } from '../e2e/support/sextant.ts'
import { sextant } from './pages.ts'
import type { Product } from './product.ts'
import { quiet, sample } from './sampling.ts'
import { responseTime, textOf, visit } from './stopwatch.ts'

/** Names end in a number, so most of a name matches a screenful of rows, and all of it matches one. */
async function wordFor({ client }: Product, offset: number, shown: string): Promise<string> {
  const { items } = await replyOf(client.get(`/resources/instance?limit=1&offset=${offset}`), listSchema)
  const name = items[0]?.name ?? ''
  return shown.includes(name.slice(0, -2)) ? name : name.slice(0, -2)
}

/** The first input has the page load its menus and the palette, which is over before anyone reaches a control. */
async function settle(page: Page, control: Locator): Promise<void> {
  await page.keyboard.press('Shift')
  await control.focus()
  await quiet()
}

export function searchTimes(product: Product, size: number, count: number): Promise<number[]> {
  return sample(count, (index) =>
    visit(product.browsing, sextant.list(product.projectId), [sextant.firstRow], async (page) => {
      await settle(page, sextant.searchBox(page))
      const before = await textOf(page, sextant.rowNames)
      const word = await wordFor(product, Math.floor((size * (index + 1)) / (count + 1)), before)
      const sight = [{ css: sextant.rowNames, has: [word], isNot: before }]
      return responseTime(page, sight, () => page.keyboard.insertText(word))
    }),
  )
}

export function sortTimes({ browsing, projectId }: Product, count: number): Promise<number[]> {
  const { sortColumns, byNameDescending, rowNames } = sextant
  return sample(count, (index) =>
    visit(browsing, sextant.list(projectId, byNameDescending), [sextant.firstRow], async (page) => {
      await settle(page, sextant.sortButton(page, sortColumns[index % sortColumns.length] ?? /./))
      return responseTime(page, [{ css: rowNames, isNot: await textOf(page, rowNames) }], () =>
        page.keyboard.press('Enter'),
      )
    }),
  )
}
