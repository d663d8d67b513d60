import { fail } from '../frame/errors.ts'
import { member, reaches, reader, route, type Call } from '../frame/route.ts'
import type { Reply, Route } from '../frame/service.ts'
import { isGone, type Stack } from './model.ts'

type Address = Parameters<typeof route>[0]

export const urlOf = (
  { root }: Call,
  { projectId, name, id }: Pick<Stack, 'projectId' | 'name' | 'id'>,
): string => `${root}/v1/${projectId}/stacks/${encodeURIComponent(name)}/${id}`

/** Even an admin is refused an address in a project other than the token's. */
export const projectRoute = (address: Address, rule: string, handle: (call: Call) => Reply): Route =>
  route(address, (address.startsWith('GET') ? reader : member)(`stacks:${rule}`), (call) =>
    call.param('project') === call.projectId
      ? handle(call)
      : fail(403, call.service.forbidden(rule), 'Forbidden'),
  )

export const stackNamed = ({ cloud, projectId }: Call, name: string): Stack | undefined =>
  cloud.stacks.find((each) => each.projectId === projectId && each.name === name && !isGone(each))

export function notFound(name: string): never {
  fail(404, `The Stack (${name}) could not be found.`, 'EntityNotFound')
}

export function stackRoute(
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  tail: string,
  rule: string,
  handle: (call: Call, stack: Stack) => Reply,
): Route {
  return projectRoute(`${method} /stacks/:name/:id${tail}`, rule, (call) => {
    const stack = call.cloud.stacks.get(call.param('id'))
    const isFound = stack?.projectId === call.projectId && stack.name === call.param('name')
    return isFound && (method === 'GET' || !isGone(stack))
      ? handle(call, stack)
      : notFound(call.param('name'))
  })
}

const redirect = (method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE', tail: string) =>
  projectRoute(`${method} /stacks/:key${tail}`, 'lookup', (call) => {
    const key = call.param('key')
    const stack = call.cloud.stacks.get(key) ?? stackNamed(call, key)
    if (!stack || !reaches(call, stack.projectId)) notFound(key)
    return { status: 302, headers: { Location: urlOf(call, stack) + tail + call.url.search } }
  })

export const lookupRoutes = [
  ...(['GET', 'PUT', 'PATCH', 'DELETE'] as const).map((method) => redirect(method, '')),
  ...['/resources', '/events', '/template', '/environment', '/files'].map((tail) => redirect('GET', tail)),
  redirect('POST', '/actions'),
]
