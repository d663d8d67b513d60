import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const image = defineKind({
  name: 'image',
  label: 'image',
  plural: 'images',
  summary: 'An image is the disk that an instance boots from.',
  service: 'image',
  group: 'Compute',
  outputs: z.object({
    visibility: output.text('Visibility'),
    diskFormat: output.text('Format'),
    size: output.number('Size', 'bytes'),
    osDistro: output.text('Distribution'),
    adminUser: output.text('Default user'),
    minDisk: output.number('Least disk', 'GiB'),
    minRam: output.number('Least memory', 'MiB'),
    createdAt: output.time('Created'),
  }),
  hasStatus: true,
  columns: ['visibility', 'diskFormat', 'size', 'createdAt'],
})
