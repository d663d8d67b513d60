import { STATUS_CODES } from 'node:http'

import { openRoute, under } from '../frame/route.ts'
import type { Service } from '../frame/service.ts'
import { schemaRefusal } from '../frame/wording.ts'
import { dataRoutes } from './data.ts'
import { imageRoutes } from './images.ts'

export const glance: Service = {
  type: 'image',
  name: 'glance',
  prefix: '/image',
  endpoint: () => '',
  routes: [
    openRoute('GET /', ({ root }) => ({
      status: 300,
      body: { versions: [{ id: 'v2.17', status: 'CURRENT', links: [{ rel: 'self', href: `${root}/v2/` }] }] },
    })),
    ...under('/v2', [...imageRoutes, ...dataRoutes]),
  ],
  errorBody: ({ status, message }) => ({
    message: `${message}<br /><br />\n\n\n`,
    code: `${status} ${STATUS_CODES[status]}`,
    title: STATUS_CODES[status],
  }),
  forbidden: (rule) => `You are not authorized to complete ${rule} action.`,
  invalid: schemaRefusal,
}
