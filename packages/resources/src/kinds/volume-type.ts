import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const volumeType = defineKind({
  name: 'volumeType',
  label: 'volume type',
  plural: 'volume types',
  summary: 'A volume type says what storage a volume is on.',
  service: 'volume',
  outputs: z.object({ description: output.text('Description') }),
  columns: ['description'],
})
