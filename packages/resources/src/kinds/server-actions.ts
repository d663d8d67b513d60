import { z } from 'zod'

import { field } from '../field.ts'
import type { Action } from '../kind.ts'
import { oneOf, text } from '../values.ts'

const args = z.strictObject({
  host: field(text().optional(), {
    label: 'To host',
    placeholder: 'Let the scheduler choose',
    ref: { kind: 'host', where: { status: 'UP' } },
  }),
})

/** What an administrator can do to a server of any project. */
export const serverActions = {
  liveMigrate: { label: 'Live-migrate', adminOnly: true, from: ['ACTIVE', 'PAUSED'], args },
  migrate: {
    label: 'Cold-migrate',
    adminOnly: true,
    from: ['ACTIVE', 'SHUTOFF'],
    caution: 'If it is running, it is down while its disks are copied.',
    args,
  },
  evacuate: {
    label: 'Evacuate',
    adminOnly: true,
    from: ['ACTIVE', 'SHUTOFF', 'ERROR'],
    caution: 'It is built again on another host. Make sure that its old host is really off.',
    previews: true,
    args,
  },
  resetState: {
    label: 'Reset state',
    title: 'Reset the state of',
    adminOnly: true,
    caution: 'This overwrites Nova’s record and clears any task. The server itself is not touched.',
    args: z.strictObject({ state: field(oneOf(['active', 'error']), { label: 'State' }) }),
  },
} satisfies Record<string, Action>
