import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const snapshot = defineKind({
  name: 'snapshot',
  label: 'volume snapshot',
  plural: 'volume snapshots',
  summary: 'A snapshot is a volume as it once was.',
  service: 'volume',
  outputs: z.object({
    size: output.number('Size', 'GiB'),
    volumeId: output.text('Volume', { ref: { kind: 'volume' } }),
    createdAt: output.time('Created'),
  }),
  hasStatus: true,
  columns: ['size', 'volumeId', 'createdAt'],
})
