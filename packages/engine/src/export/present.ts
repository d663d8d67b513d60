/** An existing resource as code should state it. */
import { OpenStackError } from '@sextant/openstack'
import {
  applyPatch,
  type Inputs,
  type Kind,
  maskSecrets,
  presentInputs,
  type Resource,
  unknownFields,
} from '@sextant/resources'

import { type Context, keyOf, userOf } from '../context.ts'
import { findLive } from '../driver.ts'
import { driverOf } from '../drivers/registry.ts'
import type { RecordStore, ResourceRef, Tracked } from '../store.ts'
import { knownOf, pick } from '../tracking.ts'
import { readParticulars } from './particulars.ts'

export interface Stated
  extends
    Pick<Resource, 'name' | 'inputs'>,
    Partial<Pick<Resource, 'id' | 'importId' | 'outputs' | 'protected'>> {
  kind: string
  key?: string
  changing?: string[]
  heldRules?: Record<string, Inputs>
  notes: string[]
}

/** Either the resource, or why it is left out. */
export type Reading =
  | { stated: Stated; tracked?: Tracked; name: string }
  | { stated?: undefined; name: string; why: string; state: 'unknown' | 'gone' | 'absent' | 'owned' }

const listed = (fields: { name: string }[]) => fields.map(({ name }) => name).join(', ')

/** Of inputs that exclude each other, the one that the user chose. */
function asChosen(kind: Kind, inputs: Inputs, { inputs: written = {} }: Partial<Tracked> = {}): Inputs {
  const chosen = kind.inputFields
    .filter(
      ({ name, nameOf, excludes }) =>
        !nameOf && name in written && excludes?.every((other) => !(other in written)),
    )
    .map(({ name }) => name)
  return applyPatch(
    kind,
    inputs,
    pick(inputs, (name) => chosen.includes(name)),
  )
}

export async function readPresent(ctx: Context, records: RecordStore, ref: ResourceRef): Promise<Reading> {
  const driver = driverOf(ref.kind)
  const { kind } = driver
  const record = await records.get(keyOf(ctx, kind, ref.id))
  const tracked = record?.tracked
  const name = tracked?.name ?? ref.id
  if (!kind.provider) return { name, why: 'The provider has no such resource.', state: 'owned' }
  try {
    const found = await findLive(driver, ctx, ref.id)
    if (!found) return { name, why: 'It no longer exists.', state: record ? 'gone' : 'absent' }
    const whole = (await driver.complete?.(ctx, found)) ?? found
    const live = driver.narrow?.(whole, tracked) ?? whole
    const [gap] = live.gaps ?? []
    // Code that lacked an input would have a tool reset it.
    if (gap) return { name: live.name, why: gap.reason, state: 'unknown' }
    if (kind.inputFields.some((each) => each.required && live.notOwn?.includes(each.name)))
      return { name: live.name, why: 'It is made along with the resource that holds it.', state: 'owned' }

    const known = knownOf(ctx, live, tracked)
    const { inputs: particular, outputs, heldRules } = await readParticulars(ctx, kind.name, live, tracked)
    const inputs = {
      ...presentInputs(kind, known),
      ...pick(live.inputs, (field) => kind.inputFields.some((each) => each.name === field && each.shared)),
      // Magnum keeps a reference as it was written, and the provider compares it as text.
      ...pick(found.inputs, (field) =>
        kind.inputFields.some(
          (each) => each.name === field && each.ref && typeof found.inputs[field] === 'string',
        ),
      ),
      ...particular,
    }
    const untold = unknownFields(kind, known).filter((each) => each.secret === 'author' && !each.needs)
    const { managedBy } = live
    const stated = {
      ...ref,
      name: live.name,
      importId: live.importId,
      protected: record?.protected,
      inputs: maskSecrets(
        kind.inputFields,
        asChosen(kind, inputs, tracked),
        (field) => tracked?.authors[field] === userOf(ctx).id,
      ),
      outputs: { ...live.outputs, ...outputs },
      heldRules,
      notes: [
        ...(managedBy ? [`It belongs to the ${managedBy.kind} ${managedBy.name}.`] : []),
        ...(untold.length > 0
          ? [`The cloud does not tell ${listed(untold)}. If there was any, add it here.`]
          : []),
      ],
    }
    return { stated, tracked, name: live.name }
  } catch (error) {
    if (!(error instanceof OpenStackError)) throw error
    return { name, why: error.message, state: 'unknown' }
  }
}
