/** From a key or a click to the rows that it asks for. No sample repeats a request that the page could remember. */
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

export function searchTimes(product: Product, size: number, count: number): Promise<number[]> {
  return sample(count, (index) =>
    visit(product.browsing, sextant.list(product.projectId), [sextant.firstRow], async (page) => {
      await sextant.searchBox(page).focus()
      await quiet()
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
      await quiet()
      const button = sextant.sortButton(page, sortColumns[index % sortColumns.length] ?? /./)
      return responseTime(page, [{ css: rowNames, isNot: await textOf(page, rowNames) }], () =>
        button.click(),
      )
    }),
  )
}
