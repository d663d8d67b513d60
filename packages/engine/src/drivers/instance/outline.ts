import type { Row } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from '../../context.ts'
import { SERVER_PAGES } from './read.ts'

const schema = z.object({ id: z.string(), name: z.string().default('') })

/** Nova's short list tells no status, but can be filtered by one. Rarer statuses stay blank. */
const STATUSES = [null, 'ERROR', 'SHUTOFF', 'ACTIVE']

/** Nova asks Neutron for security groups in every read of a server, except for the short list. */
export const outline = {
  why: 'Nova needs Neutron to tell more of an instance than its name and status.',
  async *read(ctx: Context): AsyncIterable<Row[]> {
    for (const status of STATUSES) {
      const call = { key: 'servers', schema, ...SERVER_PAGES, query: { status: status ?? undefined } }
      for await (const { items } of nova(ctx).pages('/servers', call))
        yield items.map((server) => ({ ...server, status }))
    }
  },
}
