import { randomBytes } from 'node:crypto'

import type { Tables } from '../cloud.ts'
import { ok, route } from '../frame/route.ts'
import { findServer, policy } from './common.ts'
import { keyPairNamed } from './key-pairs.ts'
import type { Server } from './model.ts'
import { encryptTo } from './ssh-keys.ts'

const PATH = '/servers/:id/os-server-password'

export const newPassword = (): string => randomBytes(9).toString('base64url')

/** What the guest will post once it has booted. Only Windows does, and only to an RSA key. */
export function postedPassword(
  tables: Tables,
  { userId, keyName }: Pick<Server, 'userId' | 'keyName'>,
  imageId: string | undefined,
  password: string,
): string | undefined {
  if (!keyName || tables.images.get(imageId)?.properties.os_type !== 'windows') return undefined
  return encryptTo(keyPairNamed(tables, userId, keyName)?.publicKey ?? '', password)
}

export const serverPasswordRoutes = [
  route(`GET ${PATH}`, policy.reader('os-server-password:show'), (call) => {
    const { launchedAt, encryptedPassword = '' } = findServer(call)
    return ok({ password: launchedAt === null ? '' : encryptedPassword })
  }),
  route(`DELETE ${PATH}`, policy.member('os-server-password:clear'), (call) => {
    call.cloud.servers.update(findServer(call).id, { encryptedPassword: undefined })
    return { status: 204 }
  }),
]
