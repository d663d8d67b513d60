import { kinds, type Resource } from '@sextant/resources'
import { z } from 'zod'

import { chunksOf } from '../../batches.ts'
import { type Context, nova } from '../../context.ts'
import { type Driver, listAll, type Live } from '../../driver.ts'
import { orGap } from '../wire.ts'
import { readCapacity } from './capacity.ts'
import { planDrain } from './drain.ts'
import { BY_UUID, listServices, type Service, setService } from './services.ts'

type Host = typeof kinds.host

/** Hosts whose capacity is read at a time. */
const WIDTH = 8
const NO_CAPACITY = { vcpus: null, ram: null, disk: null }

const nodeSchema = z.object({
  id: z.string(),
  service: z.object({ host: z.string() }),
  servers: z.array(z.unknown()).default([]),
})

function statusOf({ state, status }: Service): string {
  if (state === 'up') return status === 'disabled' ? 'DISABLED' : 'UP'
  return state === 'down' ? 'HOST_DOWN' : 'UNKNOWN'
}

const whyDown = ({ forced_down }: Service) =>
  `${forced_down ? 'It has been forced down' : 'Its service has stopped reporting'}. Nova still shows its servers as they last were. To bring one back on another host, evacuate it.`

async function* listHosts(ctx: Context, only?: string) {
  const services = await listServices(ctx, only)
  const nodes = await nova(ctx).list('/os-hypervisors/detail', {
    key: 'hypervisors',
    schema: nodeSchema,
    // A hypervisor's own count lags behind migrations until its next audit.
    query: { with_servers: true },
    version: BY_UUID,
  })
  const gaps: Resource['gaps'] = []
  const toLive = async (service: Service): Promise<Live<Host>> => {
    const own = nodes.filter((node) => node.service.host === service.host)
    const ids = own.map(({ id }) => id)
    // Once Placement has failed, the remaining hosts do not wait for it too.
    const capacity =
      gaps.length === 0 && (await orGap(gaps, Object.keys(NO_CAPACITY), () => readCapacity(ctx, ids)))
    return {
      id: service.host,
      name: service.host,
      status: statusOf(service),
      statusReason: service.state === 'down' ? whyDown(service) : undefined,
      inputs: {},
      outputs: {
        state: service.state,
        forcedDown: service.forced_down,
        disabled: service.status === 'disabled',
        disabledReason: service.disabled_reason,
        zone: service.zone,
        servers: own.flatMap((node) => node.servers).length,
        ...(capacity || NO_CAPACITY),
      },
      gaps: capacity ? [] : gaps.slice(0, 1),
    }
  }
  for (const some of chunksOf(services, WIDTH)) yield { items: await Promise.all(some.map(toLive)) }
}

export const hostDriver: Driver<Host> = {
  kind: kinds.host,
  list: (ctx) => listHosts(ctx),
  find: async (ctx, id) => (await listAll<Host>({ list: () => listHosts(ctx, id) }, ctx))[0],
  actions: {
    enable: ({ name }) => ({ steps: [setService(`Enable ${name}`, {})] }),
    disable: ({ name }, { reason }) => ({
      steps: [setService(`Disable ${name}: ${String(reason)}`, { reason: String(reason) })],
    }),
    drain: planDrain,
  },
}
