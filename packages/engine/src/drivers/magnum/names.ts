/** Magnum keeps a reference as it was written, by name or by id. Sextant compares ids. */
import type { Kind } from '@sextant/resources'

import { type Context, userOf } from '../../context.ts'
import { type Driver, listAll, type Live, unlessHidden } from '../../driver.ts'
import { flavorDriver } from '../flavor.ts'
import { imageDriver } from '../image.ts'
import { networkDriver } from '../network.ts'
import { subnetDriver } from '../subnet.ts'
import { isUuid, orGap } from '../wire.ts'

const TARGETS: Record<string, Pick<Driver, 'list'> | undefined> = {
  flavor: flavorDriver,
  image: imageDriver,
  network: networkDriver,
  subnet: subnetDriver,
}

/** Undefined also for a name that several share. */
export function meantBy<T extends Pick<Live, 'id' | 'name'>>(all: T[], text?: string | null): T | undefined {
  const [named, twin] = unlessHidden(all.filter(({ name }) => name === text))
  return all.find(({ id }) => id === text) ?? (twin ? undefined : named)
}

export async function withIds<K extends Kind>(ctx: Context, kind: K, live: Live<K>): Promise<Live<K>> {
  const gaps = [...(live.gaps ?? [])]
  const inputs: Record<string, unknown> = { ...live.inputs }
  await Promise.all(
    Object.entries(TARGETS).map(async ([name, driver]) => {
      const fields = kind.inputFields
        .filter((each) => each.ref?.kind === name && typeof inputs[each.name] === 'string')
        .map((each) => each.name)
        .filter((field) => !isUuid(String(inputs[field])))
      if (!driver || fields.length === 0) return
      const all = (await orGap(gaps, fields, () => listAll(driver, ctx))) ?? []
      for (const field of fields) inputs[field] = meantBy(all, String(inputs[field]))?.id ?? inputs[field]
    }),
  )
  return { ...live, inputs: inputs as Live<K>['inputs'], gaps }
}

/** The user's own resources of a name, among which a create whose reply was lost would be. */
export async function ownNamed(driver: Pick<Driver, 'list'>, ctx: Context, name: unknown): Promise<string[]> {
  return (await listAll(driver, ctx))
    .filter((each) => each.name === name && each.outputs.userId === userOf(ctx).id)
    .map(({ id }) => id)
}
