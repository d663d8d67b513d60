/** The promises that every kind keeps about what it tracks. */
import { expect } from '@playwright/test'
import type { Inputs } from '@sextant/resources'

import { adopt, forget, NO_CHANGE, update } from './changes.ts'
import type { Sextant } from './sextant.ts'

/** Flavors and quotas are tracked for the whole cloud, so other tests' may be among the drift. */
async function driftOf(sextant: Sextant, id: string) {
  return (await sextant.drift()).filter((each) => each.id === id)
}

/** What was just applied plans as no change, and has not drifted. */
export async function expectSettled(sextant: Sextant, kind: string, id: string, inputs: Inputs) {
  expect(await sextant.plan(update(kind, id, inputs))).toMatchObject(NO_CHANGE)
  expect(await driftOf(sextant, id)).toEqual([])
}

/** Forgets and adopts the resource, which must then be settled. Returns it as it reads. */
export async function expectAdoptable(sextant: Sextant, kind: string, id: string) {
  await sextant.change(forget(kind, id))
  await sextant.change(adopt(kind, id))
  const adopted = await sextant.read(kind, id)
  expect(adopted.tracked).toBe(true)
  await expectSettled(sextant, kind, id, adopted.inputs)
  expect((await sextant.list(kind, { id })).items).toMatchObject([{ id }])
  return adopted
}
