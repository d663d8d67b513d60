import type { Draft, Driver, Live } from '../../driver.ts'
import { serverActions } from '../admin/moves.ts'
import { powerSteps } from './power.ts'
import type { Instance, PowerState } from './read.ts'
import { confirmResize } from './reshape.ts'
import { serverAction } from './server-action.ts'
import { setLock, snapshot } from './steps.ts'

const moveTo =
  (powerState: PowerState) =>
  ({ name, inputs }: Live<Instance>) => ({
    // An instance in error has no power state, and may be running for all that anyone knows.
    steps: powerSteps(name, inputs.powerState ?? 'active', powerState),
    sets: { powerState },
    downtime: powerState !== 'active',
  })

const restart =
  (verb: string, action: string, body: object | null, reaches: string[]) =>
  ({ name }: Live<Instance>): Draft => ({
    steps: [serverAction(`${verb} ${name}`, { body: { [action]: body }, logged: action, reaches })],
    downtime: true,
  })

const running = { sets: { powerState: 'active' } }

export const actions: Driver<Instance>['actions'] = {
  start: moveTo('active'),
  stop: moveTo('shutoff'),
  pause: moveTo('paused'),
  unpause: moveTo('active'),
  suspend: moveTo('suspended'),
  resume: moveTo('active'),
  shelve: moveTo('shelved_offloaded'),
  unshelve: moveTo('active'),
  reboot: restart('Reboot', 'reboot', { type: 'SOFT' }, ['ACTIVE']),
  hardReboot: (live) => ({
    ...restart('Hard reboot', 'reboot', { type: 'HARD' }, ['ACTIVE'])(live),
    ...running,
  }),
  rescue: restart('Rescue', 'rescue', {}, ['RESCUE']),
  unrescue: (live) => ({ ...restart('Unrescue', 'unrescue', null, ['ACTIVE'])(live), ...running }),
  lock: ({ name }) => ({ steps: [setLock(`Lock ${name}`, { action: 'lock' })] }),
  unlock: ({ name }) => ({ steps: [setLock(`Unlock ${name}`, { action: 'unlock' })] }),
  snapshot: ({ name }, args) => ({
    steps: [snapshot(`Save ${name} as the image ${String(args.name)}`, { name: String(args.name) })],
  }),
  confirmResize: ({ name, inputs: { flavorId } }) => ({ steps: [confirmResize(name)], sets: { flavorId } }),
  revertResize: restart('Revert the resize of', 'revertResize', null, ['ACTIVE', 'SHUTOFF']),
  ...serverActions,
}
