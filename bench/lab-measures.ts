/** Sextant's rows for the lab at one size. */
import { CHANGES, changeTimes } from './changes.ts'
import type { Baselines } from './horizon.ts'
import type { Part } from './options.ts'
import { sextant } from './pages.ts'
import type { Product } from './product.ts'
import { amount, type Goal, quicker, type Result, under } from './report.ts'
import { FEW, repeat, sample, sampleWarm, timed } from './sampling.ts'
import { scriptSize } from './script.ts'
import { searchTimes, sortTimes } from './search.ts'
import { SLOW_SIZE, type Stage } from './stage.ts'
import { inNewTabs, type Sight, timeTo, visit } from './stopwatch.ts'
import { tabCalls } from './tabs.ts'

const LIST_GOALS: Record<number, Goal> = { 20: quicker(6), 1000: quicker(15), 10_000: quicker(100) }
const NEAR_NOVA: Goal = { text: 'at most 0.5 s more', isMet: (value, nova) => value <= nova + 500 }
const AS_EVER: Goal = { text: 'at most 0.1 s more', isMet: (value, healthy) => value <= healthy + 100 }
const SMALL_SCRIPT: Goal = { text: 'at most 250 kB', isMet: (value) => value <= 250 }

const firstRow = ({ browsing, projectId }: Product, sight: Sight = sextant.firstFullRow) =>
  timeTo(browsing, sextant.list(projectId), sight)

const firstVisits = (product: Product, count: number, sight?: Sight) =>
  repeat(count, () => product.restart().then(() => firstRow(product, sight)))

async function measureFirstVisit({ options, report, cloud, size }: Stage, product: Product) {
  await report.measure('List, first visit after a server start', size, async () => {
    const nova = await sampleWarm(options.samples, () =>
      timed(() => cloud.nova.get('/servers/detail?limit=20')),
    )
    // The first two fill the browser's caches.
    const samples = (await firstVisits(product, options.samples + 2)).slice(2)
    return { unit: 'ms', samples, baseline: { name: 'Nova, 20 rows', samples: nova }, goal: NEAR_NOVA }
  })
}

async function measurePages(stage: Stage, product: Product, horizon: Baselines) {
  const { options, report, size, parts, server, isGoalSize } = stage
  const { browsing, projectId } = product
  const beside = (
    part: Part,
    samples: number[],
    goal = isGoalSize(part) ? quicker(10) : undefined,
  ): Result => ({
    unit: 'ms',
    samples,
    baseline: horizon(part),
    goal,
  })

  if (parts.includes('list')) {
    await report.measure('List, warm inventory', size, async () =>
      beside('list', await sampleWarm(options.samples, () => firstRow(product)), LIST_GOALS[size]),
    )
  }
  if (parts.includes('new-tab')) {
    const take = () => timeTo(inNewTabs(browsing), sextant.list(projectId), sextant.firstFullRow)
    await report.measure('List, warm inventory, in a new tab', size, async () => ({
      ...beside('new-tab', await sampleWarm(options.samples, take)),
      goal: undefined,
    }))
  }
  if (parts.includes('detail')) {
    await report.attempt('Detail page', size, async () => {
      const sights = [sextant.server(server), sextant.wholeServer]
      const times = await sampleWarm(options.samples, () =>
        visit(browsing, sextant.detail(projectId, server.id), sights, (_page, each) => each),
      )
      const [first, whole] = [times.map((each) => each[0] ?? NaN), times.map((each) => Math.max(...each))]
      report.add('Detail page, to name, status and address', size, beside('detail', first))
      report.add('Detail page, to the whole live read', size, { ...beside('detail', whole), goal: undefined })
    })
  }
  if (parts.includes('dashboard')) {
    const take = () => timeTo(browsing, sextant.dashboard(projectId), sextant.serverCounts)
    await report.measure('Dashboard, to its count of servers', size, async () =>
      beside('dashboard', await sampleWarm(options.samples, take)),
    )
  }
  if (parts.includes('script')) {
    await report.measure('Script on first load of the list, gzipped', size, async () => ({
      unit: 'kB',
      samples: [await scriptSize(browsing, sextant.list(projectId), sextant.firstRow)],
      baseline: horizon('script'),
      goal: SMALL_SCRIPT,
    }))
  }
}

async function measureUse(stage: Stage, product: Product) {
  const { options, report, cloud, size, parts, server, servers, isGoalSize } = stage

  if (parts.includes('search')) {
    const goal = isGoalSize('search') ? under(100, 'ms') : undefined
    await report.measure('Search, key to rows', size, async () => {
      return { unit: 'ms', samples: await searchTimes(product, size, options.samples), goal }
    })
    await report.measure('Sort, key to rows', size, async () => {
      return { unit: 'ms', samples: await sortTimes(product, options.samples), goal }
    })
  }
  for (const [name, prepare] of parts.includes('changes') ? Object.entries(CHANGES) : []) {
    await report.measure(`Change by the CLI shows up: ${name}`, size, async () => {
      const changed = servers.slice(0, Math.min(options.samples, FEW))
      const samples = await changeTimes(product, cloud, changed, prepare)
      return {
        unit: 'ms',
        samples,
        note: `slowest ${amount(Math.max(...samples), 'ms')}`,
        goal: under(5000, 'ms'),
      }
    })
  }
  if (parts.includes('memory')) {
    await report.measure('Server memory at its peak, one login', size, async () => ({
      unit: 'MB',
      samples: [product.peakMemory()],
      goal: isGoalSize('memory') ? under(300, 'MB') : undefined,
    }))
  }
  if (parts.includes('tabs')) {
    await report.measure(`Upstream calls in ${options.seconds} s, ${options.tabs} tabs`, size, async () => {
      // The lists that other pages have used would be polled in the first period only.
      await product.loadAll(size)
      return tabCalls(product, cloud, server, options)
    })
  }
}

async function measureOutages({ options, report, lab, size }: Stage, product: Product) {
  const count = Math.min(options.samples, FEW)
  const visits = {
    'warm inventory': () => sample(count, () => firstRow(product)),
    'first visit': () => firstVisits(product, count, sextant.firstRow),
  }
  const healthy = new Map<string, number[]>()
  await product.loadAll(size)
  for (const [name, take] of Object.entries(visits)) healthy.set(name, await take())

  for (const [outage, state] of [
    ['pause', 'hanging'],
    ['stop', 'stopped'],
  ] as const) {
    await product.loadAll(size)
    await lab.during(outage, async () => {
      for (const [name, take] of Object.entries(visits)) {
        await report.measure(`List, ${name}, four services ${state}`, size, async () => ({
          unit: 'ms',
          samples: await take(),
          baseline: { name: 'All running', samples: healthy.get(name) ?? [] },
          goal: AS_EVER,
        }))
      }
      if (outage === 'stop') {
        await report.measure('Volume list says that Cinder is missing', size, async () => ({
          unit: 'ms',
          samples: [await timeTo(product.browsing, sextant.volumes(product.projectId), sextant.problem)],
        }))
      }
      await product.stop()
    })
  }
}

export async function measureSextant(stage: Stage, product: Product, horizon: Baselines): Promise<void> {
  const { options, report, size, parts } = stage
  if (parts.includes('first-visit')) await measureFirstVisit(stage, product)

  if (parts.some((part) => part !== 'first-visit' && part !== 'outage')) {
    const count = size < SLOW_SIZE ? Math.min(options.samples, FEW) : 1
    await report.measure('Whole list loaded after a server start', size, async () => {
      return { unit: 'ms', samples: await repeat(count, () => product.loadAll(size)) }
    })
    await measurePages(stage, product, horizon)
    await measureUse(stage, product)
  }
  if (parts.includes('outage')) await report.attempt('Outages', size, () => measureOutages(stage, product))
}
