import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { hexId } from '../frame/ids.ts'
import { matches } from '../frame/paging.ts'
import { admin, anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import { DOMAIN, type User } from './model.ts'
import { sameName } from './sign-in.ts'
import { listBody, selfLink } from './views.ts'

const creation = z.object({
  user: z.object({
    name: z.string().min(1).max(255),
    password: z.string().nullable().default(null),
    enabled: z.boolean().default(true),
    default_project_id: z.string().nullish(),
  }),
})

const view = (call: Call, user: User) => ({
  id: user.id,
  name: user.name,
  domain_id: DOMAIN.id,
  enabled: user.enabled,
  default_project_id: user.defaultProjectId,
  password_expires_at: null,
  options: {},
  links: selfLink(call, `users/${user.id}`),
})

export const findUser = (call: Call, id: string): User =>
  call.cloud.users.get(id) ?? fail(404, `Could not find user: ${id}.`)

export const userRoutes = [
  route('GET /users', admin('list_users'), (call) => {
    const users = call.cloud.users.filter((user) => matches(call.query, 'name', user.name))
    return ok(
      listBody(
        call,
        'users',
        users.map((user) => view(call, user)),
      ),
    )
  }),
  route('GET /users/:id', anyToken, (call) => {
    if (call.param('id') !== call.userId) enforce(call, admin('get_user'))
    return ok({ user: view(call, findUser(call, call.param('id'))) })
  }),
  route('POST /users', admin('create_user'), (call) => {
    const { default_project_id, ...given } = call.body(creation).user
    if (call.cloud.users.find((other) => sameName(other.name, given.name))) {
      fail(
        409,
        `Conflict occurred attempting to store user - Duplicate entry found with name ${given.name} at domain ID default.`,
      )
    }
    const user = call.cloud.users.put({
      ...given,
      id: hexId(),
      defaultProjectId: default_project_id ?? undefined,
    })
    return { status: 201, body: { user: view(call, user) } }
  }),
  route('DELETE /users/:id', admin('delete_user'), (call) => {
    const { id } = findUser(call, call.param('id'))
    call.cloud.users.delete(id)
    call.cloud.grants.deleteWhere((grant) => grant.userId === id)
    call.cloud.applicationCredentials.deleteWhere((credential) => credential.userId === id)
    return { status: 204 }
  }),
]
