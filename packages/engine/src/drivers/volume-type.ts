import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { cinder } from '../context.ts'
import { collection, maybeText } from './wire.ts'

export const volumeTypeDriver = collection(kinds.volumeType, {
  service: cinder,
  path: '/types',
  key: 'volume_types',
  itemKey: 'volume_type',
  schema: z.object({ id: z.string(), name: z.string(), description: maybeText }),
  toLive: ({ id, name, description }) => ({ id, name, status: null, inputs: {}, outputs: { description } }),
})
