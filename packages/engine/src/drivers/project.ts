import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { isAdmin } from '../context.ts'
import type { Driver } from '../driver.ts'
import { maybeText } from './wire.ts'

const schema = z.object({ id: z.string(), name: z.string(), description: maybeText })

export const projectDriver: Driver<typeof kinds.project> = {
  kind: kinds.project,
  async *list(ctx) {
    const keystone = ctx.connection.service('identity')
    const projects = await keystone.list(isAdmin(ctx) ? '/projects' : '/auth/projects', {
      key: 'projects',
      schema,
    })
    yield {
      items: projects.map(({ id, name, description }) => ({
        id,
        name,
        status: null,
        inputs: {},
        outputs: { description },
      })),
    }
  },
}
