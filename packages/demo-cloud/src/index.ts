import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

import type { Cloud } from './cloud.ts'
import { createApp } from './frame/app.ts'
import { openState } from './frame/state-file.ts'
import { parseOptions, type DemoCloudOptions } from './options.ts'
import { seed } from './seed/index.ts'
import { machines, services } from './services.ts'

export type { DemoCloudOptions }

export interface DemoCloud {
  authUrl: string
  close(): Promise<void>
}

export async function startDemoCloud(options: DemoCloudOptions = {}): Promise<DemoCloud> {
  const { port, instances, stateFile, without, ...settings } = parseOptions(options)
  const state = openState(stateFile, instances, seed)

  const server = createServer({ keepAliveTimeout: 65_000, requestTimeout: 0 }).listen(port, '127.0.0.1')
  await once(server, 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const catalog = services.filter((service) => !without.includes(service.type))
  const cloud: Cloud = { ...state.tables, ...settings, origin, catalog }
  server.on('request', createApp(cloud, services, machines, state.save))

  return {
    authUrl: `${origin}/identity/v3`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
      state.flush()
    },
  }
}
