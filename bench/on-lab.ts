/** Fills the lab size by size, and runs each part at the sizes that it is meant for. */
import { type NovaServer, Witness } from '../e2e/support/witness.ts'
import { say } from '../scripts/lib/command.js'
import { measureHorizon } from './horizon.ts'
import { measureSextant } from './lab-measures.ts'
import { Lab, lab, LAB_USER } from './lab.ts'
import { LAB_PARTS, type Part } from './options.ts'
import type { Subject } from './pages.ts'
import { Product, type Run } from './product.ts'
import { rounded } from './report.ts'
import type { Stage } from './stage.ts'

/** A part that is not here runs at every size. The others run at the size that is nearest to theirs. */
const SIZES: Partial<Record<Part, number>> = {
  'new-tab': 20,
  tabs: 20,
  script: 20,
  outage: 20,
  detail: 1000,
  dashboard: 1000,
  search: 10_000,
  memory: 10_000,
  changes: 10_000,
}

function nearest(sizes: number[], wanted: number): number | undefined {
  const distance = (size: number) => Math.abs(Math.log(size / wanted))
  return sizes.toSorted((a, b) => distance(a) - distance(b))[0]
}

const signIn = () => Witness.signIn(LAB_USER, 'demo')

async function serverCount(): Promise<number> {
  const { nova } = await signIn()
  const { limits } = await nova.get<{ limits: { absolute: { totalInstancesUsed: number } } }>('/limits')
  return limits.absolute.totalInstancesUsed
}

/** The running servers among the first rows of the list. */
async function firstServers({ nova }: Witness): Promise<Subject[]> {
  const servers = await nova.list<NovaServer>('/servers/detail?limit=10', 'servers')
  return servers.flatMap(({ id, name, status, addresses }) => {
    const address = Object.values(addresses)[0]?.[0]?.addr
    return status === 'ACTIVE' && address ? [{ id, name, address }] : []
  })
}

export async function measureOnLab(run: Run): Promise<void> {
  const { options, report } = run
  const borrowed = new Lab(options.keep)
  process.env.SEXTANT_TEST_AUTH_URL = borrowed.authUrl
  try {
    if (!options.keep && (await serverCount()) > 0) await lab('reset')
    const present = await serverCount()
    const sizes = [...new Set(options.sizes.map((size) => Math.max(size, present)))]

    for (const size of sizes) {
      const parts = LAB_PARTS.filter(
        (part) => options.only.includes(part) && nearest(sizes, SIZES[part] ?? size) === size,
      )
      if (parts.length === 0) continue
      await report.attempt('Setting up the lab', size, async () => {
        if (size > present) {
          say(`filling the lab to ${rounded(size)} servers`)
          await lab('fill', String(size))
        }
        const cloud = await signIn()
        const servers = await firstServers(cloud)
        const [server] = servers
        if (!server) throw new Error('None of the newest servers is running.')
        const isGoalSize = (part: Part) => SIZES[part] === size
        const stage: Stage = { ...run, lab: borrowed, cloud, size, parts, server, servers, isGoalSize }

        // Sextant's server does not run while Horizon is measured, and Horizon has no page open afterwards.
        const baselines = await measureHorizon(stage)
        const product = await Product.open(run, borrowed.authUrl, LAB_USER)
        await measureSextant(stage, product, baselines).finally(() => product.close())
      })
    }
  } finally {
    borrowed.release()
  }
}
