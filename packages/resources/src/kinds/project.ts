import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const project = defineKind({
  name: 'project',
  label: 'project',
  plural: 'projects',
  summary: 'A project owns resources and has its own quota.',
  service: 'identity',
  owner: 'cloud',
  outputs: z.object({ description: output.text('Description') }),
  columns: ['description'],
})
