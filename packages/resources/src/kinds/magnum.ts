/** What clusters, their templates and their node groups have in common. */
import { z } from 'zod'

import { field } from '../field.ts'
import { list, text, textMap } from '../values.ts'

export const labelMap = () => textMap({ pattern: /^.{1,255}$/, message: 'A label needs a key.' }, 4096)

export const scaleOptions = z.strictObject({
  nodesToRemove: field(list(text(), 1000).optional(), {
    label: 'Nodes to remove',
    help: 'The ids of their instances. Magnum picks the rest, and some drivers pick all.',
  }),
})
