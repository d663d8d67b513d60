/** The sizes and the crowd that the lab cannot carry. */
import { fork } from 'node:child_process'
import { once } from 'node:events'

import { ROOT } from '../scripts/lib/command.js'
import { browseInCrowd } from './crowd.ts'
import { Product, type Run } from './product.ts'
import { amount, type Goal, type Result, rounded, under } from './report.ts'
import { FEW, median, percentile, repeat } from './sampling.ts'
import { searchTimes } from './search.ts'

const USER = { name: 'demo', password: 'demo' }
/** The demo cloud as it comes, which the goals are for, and then with every login in a large project. */
const CROWD_SIZES = [45, 1000]
/** The default of the server's --inventory-mb. */
const INVENTORY_MB = 512
const LINEAR: Goal = { text: 'linear, within 10%', isMet: (value, linear) => value <= linear * 1.1 }

async function withDemoCloud(run: Run, size: number, work: (product: Product) => Promise<void>) {
  const cloud = fork(new URL('demo-cloud.ts', import.meta.url), [run.options.port + 1, size].map(String), {
    cwd: ROOT,
    execArgv: ['--import', 'tsx'],
  })
  const exited = once(cloud, 'exit')
  try {
    const [authUrl] = await Promise.race([once(cloud, 'message'), exited])
    if (typeof authUrl !== 'string') throw new Error('The demo cloud did not start.')
    const product = await Product.open(run, authUrl, USER)
    await work(product).finally(() => product.close())
  } finally {
    cloud.kill()
    await exited
  }
}

export async function measureScale(run: Run): Promise<void> {
  const { options, report } = run
  const smallest = new Map<string, { size: number; value: number }>()

  for (const size of options['demo-sizes']) {
    const measure = (name: string, unit: Result['unit'], take: () => Promise<number[]>) =>
      report.measure(`Demo cloud: ${name}`, size, async () => {
        const samples = await take()
        const first = smallest.get(name)
        if (!first) {
          smallest.set(name, { size, value: median(samples) })
          return { unit, samples }
        }
        const baseline = {
          name: `Linear from ${rounded(first.size)}`,
          samples: [(first.value * size) / first.size],
        }
        return { unit, samples, baseline, goal: LINEAR }
      })

    await report.attempt('Setting up the demo cloud', size, () =>
      withDemoCloud(run, size, async (product) => {
        const count = Math.min(options.samples, FEW)
        await measure('whole list loaded', 'ms', () => repeat(count, () => product.loadAll(size)))
        await measure('search, key to rows', 'ms', () => searchTimes(product, size, count))
        await measure('server memory at its peak', 'MB', async () => [product.peakMemory()])
      }),
    )
  }
}

export async function measureCrowd(run: Run): Promise<void> {
  for (const size of CROWD_SIZES) await measureCrowdAt(run, size)
}

async function measureCrowdAt(run: Run, size: number): Promise<void> {
  const { options, report } = run
  const name = `Demo cloud, ${options.logins} logins`
  await report.attempt(name, size, () =>
    withDemoCloud(run, size, async (product) => {
      await product.restart()
      const { requests, errors, listTimes } = await browseInCrowd(product.client, USER, options)
      const firstError = errors[0] ? `; the first: ${errors[0]}` : ''
      report.add(`${name}: errors`, size, {
        unit: 'errors',
        samples: [errors.length],
        note: `in ${rounded(requests)} requests${firstError}`,
        goal: { text: 'none', isMet: (value) => value === 0 },
      })
      report.add(`${name}: list, 99th percentile`, size, {
        unit: 'ms',
        samples: [percentile(listTimes, 99)],
        note: `of ${rounded(listTimes.length)}; median ${amount(median(listTimes), 'ms')}`,
        goal: under(250, 'ms'),
        raw: listTimes,
      })
      report.add(`${name}: server memory at its peak`, size, {
        unit: 'MB',
        samples: [product.peakMemory()],
        goal: under(INVENTORY_MB, 'MB'),
      })
    }),
  )
}
