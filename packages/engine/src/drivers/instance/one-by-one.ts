/** The calls that it takes to read one instance in full. */
import { path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, glance, neutron } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { listPorts } from '../port.ts'
import { volumes } from '../volume.ts'
import { maybeText } from '../wire.ts'
import { findInstance, type Instance, readAttachments, readFlavorId, readPassword } from './read.ts'

export type Reads = ReturnType<typeof oneByOne>

export function oneByOne(ctx: Context) {
  const timeoutMs = ctx.patienceMs
  return {
    instance: (id: string) => findInstance(ctx, id),
    flavorId: (id: string) => readFlavorId(ctx, id),
    bootVolume: async ({ id }: Live<Instance>) => (await readAttachments(ctx, id))[0]?.volumeId,
    volume: (id: string) => volumes.find(ctx, id),
    ports: (id: string) => listPorts(ctx, { device_id: id }, timeoutMs),
    password: (id: string) => readPassword(ctx, id),
    async imageName(id: string): Promise<string | undefined> {
      const image = await glance(ctx).find(path`/images/${id}`, {
        schema: z.object({ name: maybeText }),
        timeoutMs,
      })
      return image?.name ?? undefined
    },
    async groupNames(ids: string[]): Promise<Record<string, string>> {
      const call = {
        key: 'security_groups',
        schema: z.object({ id: z.string(), name: z.string() }),
        query: { id: ids, fields: ['id', 'name'] },
        timeoutMs,
      }
      const groups = ids.length > 0 ? await neutron(ctx).list('/security-groups', call) : []
      return Object.fromEntries(groups.map((group) => [group.id, group.name]))
    },
  }
}
