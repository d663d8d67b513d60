/** What nodes add up to. */
import type { Ref } from '@sextant/resources'

import type { Context } from '../../context.ts'
import { addUsage, listAll, type Usage } from '../../driver.ts'
import { flavorDriver } from '../flavor.ts'
import { meantBy } from './names.ts'

export interface Nodes {
  /** Negative for nodes that go. */
  count: number
  flavor?: string | Ref | null
}

export function countOf(count: number, role?: string): string {
  return `${count} ${role ? `${role} ` : ''}node${count === 1 ? '' : 's'}`
}

export async function planUsage(
  ctx: Context,
  ...all: Nodes[]
): Promise<{ usage: Usage; warnings: string[] }> {
  const flavors = await listAll(flavorDriver, ctx)
  const sized = all.map(({ count, flavor }) => ({
    count,
    size: typeof flavor === 'string' ? meantBy(flavors, flavor)?.inputs : undefined,
  }))
  const unsized = sized.reduce((sum, { count, size }) => sum + (size ? 0 : Math.max(count, 0)), 0)
  return {
    usage: addUsage(
      ...sized.map(({ count, size }) => ({
        instances: count,
        cores: count * (size?.vcpus ?? 0),
        ram: count * (size?.ram ?? 0),
      })),
    ),
    warnings:
      unsized > 0
        ? [`The flavor of ${countOf(unsized)} is not known, so the quota leaves out their vCPUs and memory.`]
        : [],
  }
}
