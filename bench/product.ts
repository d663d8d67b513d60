/** The built server, with one login, and a browser that holds that login. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

import { listSchema, sessionSchema } from '@sextant/resources'
import { stringify } from 'yaml'

import { type Account, CLOUD, REGION } from '../e2e/support/environment.ts'
import { type Server, startServer } from '../e2e/support/server.ts'
import { replyOf, SESSION, Sextant } from '../e2e/support/sextant.ts'
import { until } from '../e2e/support/until.ts'
import { only } from '../e2e/support/witness.ts'
import type { Options } from './options.ts'
import { sextant } from './pages.ts'
import type { Report } from './report.ts'
import { quiet, timed } from './sampling.ts'
import { type Browsing, startBrowsing, visit } from './stopwatch.ts'

export interface Run {
  options: Options
  report: Report
}

const SIGHT_LIMIT_MS = 45_000
const LOAD_LIMIT_MS = 600_000

export class Product {
  #server?: Server
  readonly #folder = mkdtempSync(join(tmpdir(), 'sextant-bench-'))
  readonly #discard = () => {
    void this.stop()
    rmSync(this.#folder, { recursive: true, force: true })
  }
  client!: Sextant
  browsing!: Browsing

  private constructor(private readonly run: Run) {
    process.prependListener('exit', this.#discard)
  }

  /** Signs in to the project `demo`, and leaves the server stopped. */
  static async open(run: Run, authUrl: string, account: Account): Promise<Product> {
    const product = new Product(run)
    const clouds = { [CLOUD]: { region_name: REGION, auth: { auth_url: authUrl } } }
    writeFileSync(join(product.#folder, 'clouds.yaml'), stringify({ clouds }))
    try {
      const { url } = await product.restart()
      const login = await Sextant.signIn(account, '', url)
      const { projects } = await replyOf(login.send('GET', SESSION), sessionSchema)
      product.client = login.in(only(projects.filter(({ name }) => name === 'demo')).id)

      product.browsing = await startBrowsing(url, SIGHT_LIMIT_MS)
      const [, name = '', value = ''] = /^(.*?)=(.*)$/.exec(login.cookie) ?? []
      await product.browsing.context.addCookies([{ name, value, url }])
    } finally {
      await product.stop()
    }
    return product
  }

  get projectId(): string {
    return this.client.projectId
  }

  /** The port and the data stay, and with them the login and the browser's cache. The inventory is lost. */
  async restart(): Promise<Server> {
    await this.stop()
    await quiet()
    const [clouds, data] = [join(this.#folder, 'clouds.yaml'), join(this.#folder, 'data')]
    this.#server = await startServer(
      ['--clouds', clouds, '--data', data, '--port', String(this.run.options.port)],
      join(dirname(this.run.report.file), 'server.log'),
    )
    return this.#server
  }

  async stop(): Promise<void> {
    const server = this.#server
    this.#server = undefined
    await server?.stop('SIGKILL')
  }

  async close(): Promise<void> {
    await this.stop()
    await this.browsing.context.close()
    this.#discard()
    process.off('exit', this.#discard)
  }

  /** Starts afresh with the list open, and gives the time from the navigation until the server has every row. */
  async loadAll(size: number): Promise<number> {
    await this.restart()
    return visit(this.browsing, sextant.list(this.projectId), [sextant.firstRow], async (page) => {
      const read = () => replyOf(this.client.get('/resources/instance?limit=1&recent=true'), listSchema)
      // Each look goes through all rows, and must not be what slows a long list.
      const pause = Math.max(100, size / 100)
      const soFar = await page.evaluate(() => performance.now())
      const rest = await timed(async () => {
        const { total } = await until(
          'the whole list',
          read,
          ({ complete }) => complete,
          pause,
          LOAD_LIMIT_MS,
        )
        if (total < size) throw new Error(`The whole list has ${total} servers, not ${size}.`)
      })
      return soFar + rest
    })
  }

  /** The most that the process has held in RAM since it started, in MB. */
  peakMemory(): number {
    const status = readFileSync(`/proc/${this.#server?.pid}/status`, 'utf8')
    return (Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]) * 1024) / 1e6
  }
}
