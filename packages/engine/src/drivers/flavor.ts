import { formatAmount, kinds } from '@sextant/resources'
import { z } from 'zod'

import { isAdmin, nova } from '../context.ts'
import { collection } from './wire.ts'

export interface Size {
  vcpus: number | null
  ram: number | null
  disk: number | null
}

export function describeSize({ vcpus, ram, disk }: Size): string {
  return `${vcpus} vCPU${vcpus === 1 ? '' : 's'}, ${formatAmount(ram ?? 0, 'MiB')} memory, ${formatAmount(disk ?? 0, 'GiB')} disk`
}

export const flavorDriver = collection(kinds.flavor, {
  service: nova,
  path: '/flavors',
  listPath: '/flavors/detail',
  query: (ctx) => (isAdmin(ctx) ? { is_public: 'None' } : {}),
  key: 'flavors',
  itemKey: 'flavor',
  schema: z.object({
    id: z.string(),
    name: z.string(),
    vcpus: z.number(),
    ram: z.number(),
    disk: z.number(),
    'os-flavor-access:is_public': z.boolean().default(true),
  }),
  toLive: ({ id, name, vcpus, ram, disk, ...flavor }) => ({
    id,
    name,
    status: null,
    inputs: {},
    outputs: { vcpus, ram, disk, isPublic: flavor['os-flavor-access:is_public'] },
  }),
})
