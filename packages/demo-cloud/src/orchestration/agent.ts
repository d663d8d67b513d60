/** How Heat reaches the other services: through their own routes, as the stack's owner. */
import { randomUUID } from 'node:crypto'

import type { Cloud } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import type { Service } from '../frame/service.ts'
import type { CustomCheck } from './parameters.ts'
import { dictOf, own, refuse, type Dict } from './values.ts'

export interface Agent {
  cloud: Cloud
  now: number
  projectId: string
  userId: string
  /** The seed's way to give a resource something that already exists. */
  adopt?: (type: string, properties: Dict) => string | undefined
}

const NOVA_VERSION = 79

export function ask(
  agent: Agent,
  service: Service,
  address: string,
  params: Record<string, string>,
  body?: unknown,
): Dict {
  const { cloud, now, projectId, userId } = agent
  const [method = '', path = ''] = address.split(' ')
  const route = service.routes.find(
    (each) => each.method === method.toLowerCase() && each.path.endsWith(path),
  )
  const url = new URL(cloud.origin + service.prefix)
  // A stack outlives the token that made it, so each call gets one of its own, as from a trust.
  const id = randomUUID()
  cloud.tokens.put({ id, userId, projectId, methods: [], auditIds: [], issuedAt: now, expiresAt: now + 1 })
  try {
    const reply = route?.handle({
      cloud,
      service,
      now,
      url,
      requestId: `req-${randomUUID()}`,
      version: NOVA_VERSION,
      root: url.href,
      query: url.searchParams,
      param: (name) => params[name] ?? projectId,
      header: (name) => (name === 'X-Auth-Token' ? id : undefined),
      body(schema) {
        const parsed = schema.safeParse(JSON.parse(JSON.stringify(body)))
        if (parsed.success) return parsed.data
        const [issue] = parsed.error.issues
        fail(400, issue ? service.invalid(issue, body) : parsed.error.message)
      },
    })
    if (!reply || reply instanceof Promise) throw new Error(`Heat cannot call ${address}.`)
    return dictOf(reply.body)
  } finally {
    cloud.tokens.delete(id)
  }
}

const NAMED: Record<string, (agent: Agent) => { id: string; name: string | null }[]> = {
  'nova.flavor': ({ cloud, projectId }) =>
    cloud.flavors.filter((each) => each.isPublic || each.projectIds.includes(projectId)),
  'nova.keypair': ({ cloud, userId }) => cloud.keyPairs.filter((each) => each.userId === userId),
  'glance.image': ({ cloud, projectId }) =>
    cloud.images.filter((each) => each.visibility === 'public' || each.owner === projectId),
  'neutron.network': ({ cloud, projectId }) =>
    cloud.networks.filter((each) => each.project_id === projectId || each.shared || each['router:external']),
  'neutron.subnet': ({ cloud, projectId }) => cloud.subnets.filter((each) => each.project_id === projectId),
  'neutron.security_group': ({ cloud, projectId }) =>
    cloud.securityGroups.filter((each) => each.project_id === projectId),
}

function lookUp(agent: Agent, constraint: string, value: string): string | undefined {
  const list = own(NAMED, constraint) ?? refuse(`The demo cloud does not know the constraint ${constraint}.`)
  return list(agent).find(({ id, name }) => value === id || value === name)?.id
}

const missing = (constraint: string, value: string) =>
  `Error validating value '${value}': The ${constraint.replace(/.*\./, '')} (${value}) could not be found.`

export const idFor = (agent: Agent, constraint: string, value: string): string =>
  lookUp(agent, constraint, value) ?? refuse(missing(constraint, value), 'EntityNotFound')

export const customCheck =
  (agent: Agent): CustomCheck =>
  (constraint, value) =>
    value === '' || lookUp(agent, constraint, value) ? undefined : missing(constraint, value)
