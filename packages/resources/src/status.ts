import { capitalize } from './kind.ts'

export type Tone = 'good' | 'busy' | 'idle' | 'warning' | 'bad'

const TONES: [RegExp, Tone][] = [
  [/^(ERROR.*|.*_FAILED|FAILED|KILLED|UNHEALTHY|HOST_DOWN|ROLLBACK_COMPLETE)$/, 'bad'],
  [/^(VERIFY_RESIZE|RESCUE|DISABLED|UNKNOWN)$/, 'warning'],
  [/^(.*_IN_PROGRESS|.*ING|BUILD|REBUILD|(HARD_)?REBOOT|(REVERT_)?RESIZE|PASSWORD|QUEUED)$/, 'busy'],
  [/^(ACTIVE|UP|AVAILABLE|IN-USE|HEALTHY|SUCCEEDED|(CREATE|UPDATE|RESUME|CHECK|ADOPT)_COMPLETE)$/, 'good'],
]

const WORDS = new Map([
  ['BUILD', 'Building'],
  ['REBUILD', 'Rebuilding'],
  ['REBOOT', 'Rebooting'],
  ['HARD_REBOOT', 'Rebooting'],
  ['RESIZE', 'Resizing'],
  ['VERIFY_RESIZE', 'Resize to confirm'],
  ['REVERT_RESIZE', 'Reverting resize'],
  ['HOST_DOWN', 'Down'],
  ['SHUTOFF', 'Stopped'],
  ['SHELVED_OFFLOADED', 'Shelved'],
  ['CREATE_IN_PROGRESS', 'Creating'],
  ['UPDATE_IN_PROGRESS', 'Updating'],
  ['DELETE_IN_PROGRESS', 'Deleting'],
  ['CREATE_COMPLETE', 'Ready'],
  ['UPDATE_COMPLETE', 'Ready'],
  ['CHECK_COMPLETE', 'Ready'],
  ['RESUME_COMPLETE', 'Ready'],
  ['SUSPEND_COMPLETE', 'Suspended'],
  ['ROLLBACK_COMPLETE', 'Rolled back'],
  ['DELETE_COMPLETE', 'Deleted'],
  ['INIT_COMPLETE', 'Not started'],
  ['CHECK_IN_PROGRESS', 'Checking'],
  ['SUSPEND_IN_PROGRESS', 'Suspending'],
  ['RESUME_IN_PROGRESS', 'Resuming'],
  ['ROLLBACK_IN_PROGRESS', 'Rolling back'],
])

/** A status of any service, in one vocabulary. */
export function describeStatus(status: string): { label: string; tone: Tone } {
  const upper = status.toUpperCase()
  return {
    label: WORDS.get(upper) ?? capitalize(upper.toLowerCase().replaceAll(/[_-]/g, ' ')),
    tone: TONES.find(([pattern]) => pattern.test(upper))?.[1] ?? 'idle',
  }
}
