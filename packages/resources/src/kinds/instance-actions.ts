import { z } from 'zod'

import { field } from '../field.ts'
import type { Action } from '../kind.ts'
import { text } from '../values.ts'
import { serverActions } from './server-actions.ts'

const RESTING = ['ACTIVE', 'SHUTOFF', 'PAUSED', 'SUSPENDED']
const ANY = [...RESTING, 'SHELVED', 'SHELVED_OFFLOADED', 'RESCUE', 'VERIFY_RESIZE', 'ERROR']
const when = { locked: false }

export const actions: Record<string, Action> = {
  start: { label: 'Start', reverses: 'stop', from: ['SHUTOFF'], when, bulk: true },
  stop: {
    label: 'Stop',
    from: ['ACTIVE', 'ERROR'],
    when,
    bulk: true,
    caution: 'It is down until you start it again.',
  },
  reboot: { label: 'Reboot', from: ['ACTIVE'], when, bulk: true, caution: 'It is down while it restarts.' },
  hardReboot: {
    label: 'Hard reboot',
    menu: 'folded',
    from: [...RESTING, 'ERROR'],
    when,
    caution: 'This cuts its power, so unwritten data is lost.',
  },
  pause: {
    label: 'Pause',
    menu: 'folded',
    from: ['ACTIVE'],
    when,
    caution: 'It is frozen in memory until you unpause it.',
  },
  unpause: { label: 'Unpause', reverses: 'pause', from: ['PAUSED'], when },
  suspend: {
    label: 'Suspend',
    menu: 'folded',
    from: ['ACTIVE'],
    when,
    caution: 'It is frozen on disk until you resume it.',
  },
  resume: { label: 'Resume', reverses: 'suspend', from: ['SUSPENDED'], when },
  shelve: {
    label: 'Shelve',
    menu: 'folded',
    from: RESTING,
    when,
    caution: 'It is shut down and gives up its host. Its root disk is kept, and any ephemeral disk is wiped.',
  },
  unshelve: { label: 'Unshelve', reverses: 'shelve', from: ['SHELVED', 'SHELVED_OFFLOADED'], when },
  rescue: {
    label: 'Rescue',
    menu: 'folded',
    from: ['ACTIVE', 'SHUTOFF', 'ERROR'],
    when,
    caution: 'It restarts from a fresh copy of its image, with its own disk attached for repair.',
  },
  unrescue: { label: 'Unrescue', reverses: 'rescue', from: ['RESCUE'], when },
  lock: { label: 'Lock', menu: 'folded', from: ANY, when },
  unlock: { label: 'Unlock', reverses: 'lock', from: ANY, when: { locked: true } },
  snapshot: {
    label: 'Snapshot',
    from: RESTING,
    args: z.strictObject({ name: field(text(), { label: 'Image name' }) }),
  },
  confirmResize: { label: 'Confirm resize', menu: 'whenDue', from: ['VERIFY_RESIZE'], when },
  revertResize: {
    label: 'Revert resize',
    menu: 'whenDue',
    from: ['VERIFY_RESIZE'],
    when,
    caution: 'It restarts on its old flavor.',
  },
  ...Object.fromEntries(
    Object.entries(serverActions).map(([name, action]) => [name, { ...action, menu: 'folded' as const }]),
  ),
}
