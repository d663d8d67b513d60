import { LAB_USER } from './lab.ts'
import type { Part } from './options.ts'
import { horizon } from './pages.ts'
import type { Baseline } from './report.ts'
import { FEW, sample, sampleWarm } from './sampling.ts'
import { scriptSize } from './script.ts'
import { SLOW_SIZE, type Stage } from './stage.ts'
import { inNewTabs, type Sight, startBrowsing, timeTo } from './stopwatch.ts'

const LIMIT_MS = 300_000

/** Gives Horizon's samples for a part. They are empty if it failed. */
export type Baselines = (part: Part) => Baseline

export async function measureHorizon(stage: Stage): Promise<Baselines> {
  const { options, report, lab, size, parts, server } = stage
  const browsing = await startBrowsing(lab.horizonUrl, LIMIT_MS)
  const { context } = browsing
  context.setDefaultTimeout(LIMIT_MS)

  function times(path: string, sight: Sight, where = browsing) {
    const take = () => timeTo(where, path, sight)
    // Signing in has put its script and styles in the cache. The rest is lost in a load that slow.
    return size < SLOW_SIZE ? sampleWarm(options.samples, take) : sample(Math.min(options.samples, FEW), take)
  }
  const measures: [Part, () => Promise<number[]>][] = [
    ['list', () => times(horizon.list, horizon.firstRow)],
    ['new-tab', () => times(horizon.list, horizon.firstRow, inNewTabs(browsing))],
    ['detail', () => times(horizon.detail(server.id), horizon.server(server))],
    ['dashboard', () => times(horizon.dashboard, horizon.serverCounts)],
    ['script', async () => [await scriptSize(browsing, horizon.list, horizon.firstRow)]],
  ]
  const wanted = measures.filter(([part]) => parts.includes(part))

  const results = new Map<Part, number[] | undefined>()
  if (wanted.length > 0) {
    await report.attempt('Signing in to Horizon', size, async () => {
      const page = await context.newPage()
      await horizon.signIn(page, LAB_USER)
      await page.close()
      for (const [part, work] of wanted)
        results.set(part, await report.attempt(`Horizon: ${part}`, size, work))
    })
  }
  await context.close()
  return (part) => ({ name: 'Horizon', samples: results.get(part) ?? [] })
}
