/** How soon the open list shows what the OpenStack CLI did. */
import { setTimeout } from 'node:timers/promises'

import type { NeutronFloatingIp, Witness } from '../e2e/support/witness.ts'
import { only } from '../e2e/support/witness.ts'
import { lab } from './lab.ts'
import { sextant, type Subject } from './pages.ts'
import type { Product } from './product.ts'
import { seenAfter, visit } from './stopwatch.ts'

/** Samples are spread over this time, or each would start at the same point between two polls. */
const SPREAD_MS = 4000

interface Change {
  command: string[]
  /** What a row then shows. */
  text: string
  undo(): Promise<unknown>
}

type Prepare = (cloud: Witness, server: Subject, word: string) => Change | Promise<Change>

export const CHANGES: Record<string, Prepare> = {
  rename: ({ nova }, { id, name }, word) => ({
    command: ['server', 'set', '--name', word, id],
    text: word,
    undo: () => nova.put(`/servers/${id}`, { server: { name } }),
  }),
  tag: ({ nova }, { id }, word) => ({
    command: ['--os-compute-api-version', '2.79', 'server', 'set', '--tag', word, id],
    text: word,
    undo: () => nova.delete(`/servers/${id}/tags/${word}`),
  }),
  'floating IP': async ({ neutron }, { id }) => {
    const network = only(await neutron.list('/networks?name=public', 'networks'))
    const ip = await neutron.create<NeutronFloatingIp>('/floatingips', 'floatingip', {
      floating_network_id: network.id,
    })
    return {
      command: ['server', 'add', 'floating', 'ip', id, ip.floating_ip_address],
      text: ip.floating_ip_address,
      undo: () => neutron.delete(`/floatingips/${ip.id}`),
    }
  },
}

/** Each sample changes another of `servers`, which must be among the first rows. */
export function changeTimes(
  { browsing, projectId }: Product,
  cloud: Witness,
  servers: Subject[],
  prepare: Prepare,
): Promise<number[]> {
  return visit(browsing, sextant.list(projectId, sextant.withTags), [sextant.firstRow], async (page) => {
    const changes: Change[] = []
    const times: number[] = []
    try {
      for (const [index, server] of servers.entries()) {
        const change = await prepare(cloud, server, `bench-${Date.now().toString(36)}`)
        changes.push(change)
        await setTimeout((SPREAD_MS * index) / servers.length)
        let exitedAt = NaN
        const seenAt = await seenAfter(page, sextant.inRows(change.text), async () => {
          await lab('openstack', ...change.command)
          exitedAt = Date.now()
        })
        times.push(Math.max(0, seenAt - exitedAt))
      }
      return times
    } finally {
      for (const change of changes) await change.undo()
    }
  })
}
