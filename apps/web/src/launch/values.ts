/** The launch form's values: an instance's, and under `launch` what is made along with it. */
import {
  type Inputs,
  type InputsOf,
  isSecret,
  kinds,
  type Operation,
  type Resource,
} from '@sextant/resources'

import { finishedBy, type Made } from '../forms/parts.ts'
import { blankForm } from '../forms/values.ts'
import type { Setup } from '../networking/setup.ts'

export const KEY_PAIR = 'key pair'

export interface Extras {
  count: string
  /** Whether `key` is made, in place of the key pair that is chosen. */
  newKey: boolean
  key: { name: string; publicKey: string }
  /** Whether `network` is made, in place of the networks that are chosen. */
  newNetwork?: boolean
  network?: Setup
  ip: 'none' | 'new' | 'free'
  pool: string
  freeIp: string
  /** What earlier attempts made, by the key of its change. */
  made: Made[]
}

export interface LaunchValues extends Inputs {
  name: string
  flavorId: string
  launch: Extras
}

export function blankLaunch(inputs: Inputs): Inputs {
  const key = { name: '', publicKey: '' }
  const launch: Extras = {
    count: '1',
    newKey: false,
    key,
    newNetwork: false,
    ip: 'none',
    pool: '',
    freeIp: '',
    made: [],
  }
  return { ...blankForm(kinds.instance, inputs), launch }
}

function holdsSecret(value: unknown): boolean {
  return (
    isSecret(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsSecret))
  )
}

/** An instance's inputs, without what only one instance can have and what cannot be read. */
export function copyOf({ name, inputs, shared, outputs }: Resource): Inputs {
  const readable = Object.entries({ ...inputs, ...shared }).filter(([, value]) => !holdsSecret(value))
  const source = Object.fromEntries(readable) as Partial<InputsOf<typeof kinds.instance>>
  const [group] = Array.isArray(outputs.serverGroups) ? (outputs.serverGroups as string[]) : []
  return {
    ...source,
    name: `${name}-copy`,
    networks: source.networks?.map(({ uuid, accessNetwork }) => ({ uuid, accessNetwork })),
    blockDevices: source.blockDevices?.filter(({ sourceType }) => sourceType !== 'volume'),
    schedulerHints: source.schedulerHints ?? [{ group }],
    accessIpV4: undefined,
    accessIpV6: undefined,
    powerState: undefined,
  }
}

/** The values to try again with, which know what the failed operation did finish. */
export function afterFailure(typed: Inputs, operation: Operation): Inputs {
  const { launch } = typed as LaunchValues
  const finished = finishedBy(operation)
  const keyPair = finished.find(({ key }) => key === KEY_PAIR)
  const made = [...launch.made, ...finished.filter((result) => result !== keyPair)]
  return {
    ...typed,
    ...(keyPair && { keyPair: keyPair.id }),
    launch: { ...launch, made, newKey: launch.newKey && !keyPair },
  }
}
