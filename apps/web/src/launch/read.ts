/** Turns the launch form into the changes of one plan. */
import { type FieldError, type Inputs, integer, kinds } from '@sextant/resources'

import { type Part, readCreate, type Reading, withoutMade } from '../forms/parts.ts'
import { controlAt } from '../forms/values.ts'
import { networkOf, readSetup } from '../networking/setup.ts'
import { KEY_PAIR, type LaunchValues } from './values.ts'

export const countSchema = integer(1, 100)

const { instance, keypair, floatingIp, floatingIpAssociate } = kinds

/** The instances' names. A count that is no number counts as one. */
export function namesOf(name: string, count: string): string[] {
  const length = countSchema.safeParse(count).data ?? 1
  return length === 1 ? [name] : Array.from({ length }, (_, index) => `${name.trim()}-${index + 1}`)
}

export function readLaunch(values: Inputs): Reading {
  const { name, launch } = values as LaunchValues
  const parts: Part[] = []
  const errors: FieldError[] = []
  const blame = (path: string, message?: string) => message && errors.push({ path, message })

  function include(reading: Reading) {
    parts.push(...reading.parts)
    errors.push(...reading.errors)
  }
  const add = (...what: Parameters<typeof readCreate>) => include(readCreate(...what))
  const setup = launch.newNetwork ? launch.network : undefined

  const names = namesOf(name, launch.count)
  blame('launch.count', countSchema.safeParse(launch.count).error?.issues[0]?.message)
  // A number after a blank name would pass for a name.
  blame('name', instance.inputs.shape.name.safeParse(name).error?.issues[0]?.message)
  if (launch.ip === 'free' && names.length > 1)
    blame('launch.ip', 'One floating IP serves one instance. Choose new ones, or a count of 1.')

  // Each key tells which instance it is for, so that another attempt knows what is made already.
  const keys = names.map((each, index) => `${index + 1} ${each.trim().slice(0, 80)}`.trim())
  keys.forEach((key, index) => {
    const given = {
      ...values,
      name: names[index],
      ...(launch.newKey && { keyPair: { $ref: KEY_PAIR } }),
      ...(setup && { networks: [{ uuid: networkOf(setup) }] }),
    }
    add(key, instance, given, (path) => {
      if (setup && path.startsWith('networks')) return 'launch.network.name'
      return launch.newKey && path === 'keyPair'
        ? 'launch.key.publicKey'
        : controlAt(instance.inputFields, path)
    })
  })
  if (launch.newKey)
    add(KEY_PAIR, keypair, launch.key, (path) => `launch.key.${path === 'name' ? 'name' : 'publicKey'}`)
  for (const key of launch.ip === 'none' ? [] : keys) {
    const isNew = launch.ip === 'new'
    if (isNew) add(`IP ${key}`, floatingIp, { pool: launch.pool }, () => 'launch.pool')
    const address = isNew ? { $ref: `IP ${key}`, output: 'address' } : launch.freeIp
    const given = { floatingIp: address, instanceId: { $ref: key }, waitUntilAssociated: true }
    add(`association ${key}`, floatingIpAssociate, given, () => 'launch.ip')
  }

  if (setup && !setup.externalNetworkId && launch.ip !== 'none')
    blame('launch.ip', 'A floating IP needs a router to the outside, and the new network has none.')
  if (setup) include(readSetup(setup, 'launch.network'))
  return withoutMade({ parts, errors }, launch.made)
}
