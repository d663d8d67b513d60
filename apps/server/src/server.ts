import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'

import { Engine, type Timing } from '@sextant/engine'
import type { Logger } from 'pino'

import { Sessions } from './auth/sessions.ts'
import { storedLinks } from './auth/stored-links.ts'
import { connectClouds, findClouds } from './clouds.ts'
import { createApp } from './http/app.ts'
import type { PageServer } from './http/page.ts'
import { limitArrival, SERVER_LIMITS } from './http/uploads.ts'
import { type Options, StartError } from './options.ts'
import { folderOf, openStoreFor } from './store/open.ts'

export interface Running {
  url: string
  simulated: boolean
  /** One-time sign-in links, under --use-stored-credentials. */
  links: { cloud: string; url: string }[]
  close(this: void): Promise<void>
}

const LISTEN_FAILURES: Record<string, (options: Options) => string> = {
  EADDRINUSE: ({ port }) => `Port ${port} is in use. Choose another with --port.`,
  EACCES: ({ port }) => `Port ${port} needs more privileges. Choose another with --port.`,
}

async function listen(options: Options): Promise<Server> {
  const server = createServer(SERVER_LIMITS, (request) => limitArrival(request)).listen(
    options.port,
    options.host,
  )
  await once(server, 'listening').catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw new StartError(
      LISTEN_FAILURES[code]?.(options) ??
        `This machine has no address ${options.host} to listen on (${code}). See --host.`,
    )
  })
  return server
}

/** Starts everything. If a part fails, those before it are stopped again. */
export async function startServer(
  options: Options,
  page: PageServer,
  log: Logger,
  timing?: Partial<Timing>,
): Promise<Running> {
  const stops: (() => unknown)[] = []
  const close = async () => {
    for (const stop of stops.splice(0).toReversed()) await stop()
  }
  try {
    // The port comes first: a second start by mistake must not touch the first one's data.
    const server = await listen(options)
    const stopListening = () => server.close().closeAllConnections()
    stops.push(stopListening)
    const started = new Promise<ReturnType<typeof createApp>>((resolve) => server.once('started', resolve))
    server.on('request', (request, response) => void started.then((app) => app(request, response)))

    let configs = await findClouds(options, log)
    const simulated = !configs
    const store = await openStoreFor(options, simulated, log)
    stops.push(() => store.close())

    if (!configs) {
      const demo = await (await import('./demo.ts')).startDemo(folderOf(options, true), options.demoInstances)
      stops.push(demo.close)
      configs = [demo.config]
    }
    await store.clouds.setServed(configs)
    const clouds = connectClouds(configs, simulated)
    stops.push(() => Promise.all([...clouds.byName.values()].map((cloud) => cloud.close())))

    const engine = new Engine({ store, clouds: clouds.byName, log, timing, inventoryMb: options.inventoryMb })
    const sessions = new Sessions({
      clouds: clouds.byName,
      logins: store.logins,
      engine,
      secure: options.publicUrl?.protocol === 'https:',
    })
    const stored = storedLinks(options.useStoredCredentials ? [...clouds.byName.values()] : [], sessions)
    const pages = await page(server)
    server.emit(
      'started',
      createApp({
        address: options,
        clouds,
        engine,
        sessions,
        store,
        log,
        others: [stored.router, pages.router],
      }),
    )
    engine.start()
    stops.push(
      () => pages.close?.(),
      () => engine.stop(),
      stopListening,
    )

    const { port } = server.address() as AddressInfo
    const host = ['0.0.0.0', '::'].includes(options.host) ? 'localhost' : options.host
    const url = options.publicUrl?.origin ?? `http://${isIPv6(host) ? `[${host}]` : host}:${port}`
    return {
      url,
      simulated,
      links: stored.links.map(({ cloud, path }) => ({ cloud, url: url + path })),
      close,
    }
  } catch (error) {
    await close()
    throw error
  }
}
