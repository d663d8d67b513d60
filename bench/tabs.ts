/** What many tabs of one login cost the cloud, beside what one does. */
import { setTimeout } from 'node:timers/promises'

import type { Page } from '@playwright/test'
import { sessionSchema } from '@sextant/resources'

import { replyOf, SESSION } from '../e2e/support/sextant.ts'
import type { Witness } from '../e2e/support/witness.ts'
import { callsLogged } from './lab.ts'
import type { Options } from './options.ts'
import { sextant, type Subject } from './pages.ts'
import type { Product } from './product.ts'
import type { Result } from './report.ts'
import { quiet } from './sampling.ts'
import { load, seenAfter } from './stopwatch.ts'

const SETTLE_MS = 3000

export async function tabCalls(
  { browsing, client, projectId }: Product,
  { nova }: Witness,
  { id, name }: Subject,
  { tabs, seconds }: Options,
): Promise<Result> {
  const { user } = await replyOf(client.send('GET', SESSION), sessionSchema)
  const pages: Page[] = []

  async function callsWith(count: number): Promise<number> {
    while (pages.length < count) {
      const page = await browsing.context.newPage()
      pages.push(page)
      await load(page, browsing.limitMs, sextant.list(projectId), [sextant.firstRow])
    }
    await setTimeout(SETTLE_MS)
    await quiet()
    const before = await callsLogged(user.id)
    await setTimeout(seconds * 1000)
    const calls = (await callsLogged(user.id)) - before
    if (calls > 0) return calls
    throw new Error(`The logs show no call in ${seconds} s.`)
  }

  const rename = (to: string) => nova.put(`/servers/${id}`, { server: { name: to } })
  try {
    const [one, many] = [await callsWith(1), await callsWith(tabs)]
    // Tabs that had stopped listening would cost nothing either.
    await rename('seen-by-all')
    await Promise.all(pages.map((page) => seenAfter(page, sextant.inRows('seen-by-all'), async () => {})))
    return {
      unit: 'calls',
      samples: [many],
      baseline: { name: 'One tab', samples: [one] },
      // A poll of each list may fall just inside one period and just outside the other.
      goal: { text: 'the same, within 20%', isMet: (value, baseline) => value <= Math.ceil(baseline * 1.2) },
    }
  } finally {
    await rename(name)
    for (const page of pages) await page.close()
  }
}
