import { createHash } from 'node:crypto'

import { keyPairId } from '../compute/key-pairs.ts'
import { fingerprintOf, publicKeyLine } from '../compute/ssh-keys.ts'
import { grant } from '../identity/access.ts'
import type { RoleName } from '../identity/model.ts'
import { idOf, type Seeding } from './names.ts'

const PROJECTS = {
  admin: 'Cloud administration',
  demo: 'The online shop, in production',
  staging: 'Release candidates of the shop',
  other: 'Another team',
}

const USERS: Record<string, Record<string, RoleName>> = {
  admin: { admin: 'admin', demo: 'admin' },
  demo: { demo: 'member', staging: 'member' },
  reader: { demo: 'reader' },
  other: { other: 'member' },
}

const KEY_PAIRS = [
  { name: 'ops', comment: 'ops@shop.example', days: 420 },
  { name: 'ci-deploy', comment: 'deploy@ci.shop.example', days: 260 },
  { name: 'laptop', comment: 'demo@laptop', days: 35 },
]

export function seedAccounts({ tables, daysAgo }: Seeding): void {
  for (const [name, description] of Object.entries(PROJECTS)) {
    tables.projects.put({ id: idOf.project(name), name, description, enabled: true })
  }
  for (const [name, roles] of Object.entries(USERS)) {
    const user = tables.users.put({ id: idOf.user(name), name, password: 'demo', enabled: true })
    for (const [project, role] of Object.entries(roles))
      tables.grants.put(grant(idOf.project(project), user.id, role))
  }
  KEY_PAIRS.forEach(({ name, comment, days }, index) => {
    // Well-formed public keys to which nobody has the private half.
    const publicKey = publicKeyLine('ssh-ed25519', [createHash('sha256').update(name).digest()], comment)
    const userId = idOf.user('demo')
    tables.keyPairs.put({
      id: keyPairId(userId, name),
      serial: index + 1,
      userId,
      name,
      publicKey,
      fingerprint: fingerprintOf(publicKey) ?? '',
      createdAt: daysAgo(days),
    })
  })
}
