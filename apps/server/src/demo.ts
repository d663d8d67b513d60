import { join } from 'node:path'

import { startDemoCloud } from '@sextant/demo-cloud'
import { cloudAt, type CloudConfig } from '@sextant/openstack'

/** Starts the simulated cloud, with its state in `folder`. */
export async function startDemo(
  folder: string,
  instances?: number,
): Promise<{ config: CloudConfig; close(this: void): Promise<void> }> {
  const cloud = await startDemoCloud({ stateFile: join(folder, 'cloud.json'), instances })
  const credentials = { method: 'password', username: 'demo', password: 'demo' } as const
  return { config: { ...cloudAt('demo', cloud.authUrl), credentials }, close: () => cloud.close() }
}
