import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import { fail } from '../frame/errors.ts'
import { linkedList, paginate } from '../frame/paging.ts'
import { anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import { fieldIf, policy } from './common.ts'
import type { KeyPair } from './model.ts'
import { refuseUnknownKeys } from './query.ts'
import { exceeds, limitOf } from './quotas.ts'
import { fingerprintOf, generateKeyPair } from './ssh-keys.ts'

function creation(version: number) {
  const punctuation = version >= 92 ? '@._- ' : '_- '
  const name = z
    .string()
    .min(1)
    .max(255)
    .refine(
      (text) => (version >= 92 ? /^[\w@. -]*$/ : /^[\w -]*$/).test(text) && text === text.trim(),
      `An invalid 'name' value was provided. The name must be: Only expected characters: [${punctuation}0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ]`,
    )
  return z.strictObject({
    keypair: z.strictObject({
      name,
      public_key: version >= 92 ? z.string() : z.string().optional(),
      type: fieldIf(version >= 2, 'type', z.literal('ssh')),
      user_id: fieldIf(version >= 10, 'user_id', z.string()),
    }),
  })
}

/** Names are compared without regard to case, as Nova's database does. */
export const keyPairId = (userId: string, name: string): string => `${userId}/${name.toLowerCase()}`

export const keyPairNamed = (tables: Tables, userId: string, name: string) =>
  tables.keyPairs.get(keyPairId(userId, name))

export function checkKeyName(call: Call, userId: string, name: string | null | undefined): void {
  if (name && !keyPairNamed(call.cloud, userId, name)) fail(400, 'Invalid key_name provided.')
}

function ownerFor(call: Call, rule: string, asked = call.query.get('user_id')): string {
  if (!asked || call.version < 10 || asked === call.userId) return call.userId
  enforce(call, policy.admin(`os-keypairs:${rule}`))
  return asked
}

function findKeyPair(call: Call, rule: string): KeyPair {
  const [userId, name] = [ownerFor(call, rule), call.param('name')]
  return keyPairNamed(call.cloud, userId, name) ?? fail(404, `Keypair ${name} not found for user ${userId}`)
}

const view = (call: Call, pair: KeyPair) => ({
  name: pair.name,
  public_key: pair.publicKey,
  fingerprint: pair.fingerprint,
  ...(call.version >= 2 && { type: 'ssh' }),
})

function list(call: Call) {
  refuseUnknownKeys(call, ['limit', 'marker', 'user_id'])
  const userId = ownerFor(call, 'index')
  const rows = call.cloud.keyPairs
    .filter((pair) => pair.userId === userId)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
  const page =
    call.version < 35
      ? { rows, next: undefined }
      : paginate(call, rows, {
          markerOf: (pair) => pair.name,
          badMarker: (name) => fail(400, `Marker ${name} could not be found.`),
        })
  return ok(linkedList('keypairs', page, (pair) => ({ keypair: view(call, pair) })))
}

function create(call: Call) {
  const { cloud } = call
  const { name, public_key, user_id } = call.body(creation(call.version)).keypair
  const userId = ownerFor(call, 'create', user_id)
  const owned = cloud.keyPairs.filter((pair) => pair.userId === userId).length
  if (exceeds(owned + 1, limitOf(cloud, call.projectId, 'key_pairs')))
    fail(403, 'Quota exceeded, too many key pairs.')

  const keys = public_key === undefined ? generateKeyPair() : { publicKey: public_key, privateKey: undefined }
  const fingerprint =
    fingerprintOf(keys.publicKey) ?? fail(400, 'Keypair data is invalid: failed to generate fingerprint')
  if (keyPairNamed(cloud, userId, name)) fail(409, `Key pair '${name}' already exists.`)
  const pair = cloud.keyPairs.put({
    id: keyPairId(userId, name),
    serial: Math.max(0, ...cloud.keyPairs.all().map((other) => other.serial)) + 1,
    userId,
    name,
    publicKey: keys.publicKey,
    fingerprint,
    createdAt: call.now,
  })
  const keypair = { ...view(call, pair), user_id: userId, private_key: keys.privateKey }
  return { status: call.version >= 2 ? 201 : 200, body: { keypair } }
}

export const keyPairRoutes = [
  route('GET /os-keypairs', anyToken, list),
  route('POST /os-keypairs', anyToken, create),
  route('GET /os-keypairs/:name', anyToken, (call) => {
    const pair = findKeyPair(call, 'show')
    return ok({
      keypair: {
        ...view(call, pair),
        id: pair.serial,
        user_id: pair.userId,
        created_at: zoneless(pair.createdAt),
        updated_at: null,
        deleted: false,
        deleted_at: null,
      },
    })
  }),
  route('DELETE /os-keypairs/:name', anyToken, (call) => {
    call.cloud.keyPairs.delete(findKeyPair(call, 'delete').id)
    return { status: call.version >= 2 ? 204 : 202 }
  }),
]
