/** Gathers what is to be written as code. */
import { allKinds, type ChangeRequest, type ExportRequest, type FieldError } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import type { Context } from '../context.ts'
import { surveying } from '../drivers/instance/survey.ts'
import { driverOf, findDriver } from '../drivers/registry.ts'
import { invalid } from '../problem.ts'
import { findAdoptable } from '../state/adoptable.ts'
import { readRecords } from '../state/records.ts'
import type { RecordStore, ResourceRef } from '../store.ts'
import { missing } from '../tracking.ts'
import { stateChange } from './changes.ts'
import { maskGiven } from './masking.ts'
import { readPresent, type Stated } from './present.ts'
import { readTargets } from './targets.ts'

export interface Gathered {
  resources: Stated[]
  targets: Awaited<ReturnType<typeof readTargets>>
  notes: string[]
  /** It is all of the project that it is meant to be, with nothing left out for want of an answer. */
  isWhole: boolean
}

function requireKinds(...uses: [path: string, kind: string | undefined][]): void {
  const errors = uses.flatMap(([path, name]): FieldError[] => {
    const kind = name === undefined ? undefined : findDriver(name)?.kind
    if (name === undefined || kind?.managed) return []
    const message = kind
      ? `Sextant lists ${kind.plural}, but cannot write them as code.`
      : `There is no kind named ${name}.`
    return [{ path, message }]
  })
  if (errors.length > 0) throw invalid(...errors.slice(0, 100))
}

const placeOf = ({ kind }: Stated) => allKinds.findIndex(({ name }) => name === kind)
const order = (a: Stated, b: Stated) =>
  placeOf(a) - placeOf(b) ||
  a.name.localeCompare(b.name, 'en', { numeric: true }) ||
  String(a.id).localeCompare(String(b.id))

export class Exports {
  readonly #records: RecordStore

  constructor(records: RecordStore) {
    this.#records = records
  }

  async #choose(ctx: Context, { all, kind, resources }: ExportRequest) {
    if (resources) return { refs: resources, warnings: [] }
    const [records, untracked] = await Promise.all([
      readRecords(ctx, this.#records),
      all ? findAdoptable(ctx, this.#records, kind ? [kind] : undefined) : { items: [], warnings: [] },
    ])
    return { refs: [...records.map(({ key }) => key), ...untracked.items], warnings: untracked.warnings }
  }

  async gather(ctx: Context, request: ExportRequest): Promise<Gathered> {
    const named = request.resources ?? []
    requireKinds(
      ['kind', request.kind],
      ...named.map(({ kind }, index): [string, string] => [`resources.${index}.kind`, kind]),
    )
    const { refs, warnings } = await this.#choose(ctx, request)
    const chosen = new Map<string, ResourceRef>(
      refs
        .filter(({ kind }) => kind === (request.kind ?? kind))
        .map(({ kind, id }) => [`${kind}:${id}`, { kind, id }]),
    )
    const surveyed = surveying(ctx, [...chosen.values()])
    const readings = await mapInBatches([...chosen.values()], async (ref) => ({
      ref,
      ...(await readPresent(surveyed, this.#records, ref)),
    }))
    const omitted = readings.flatMap((each) => (each.stated ? [] : each))
    const unheardOf = request.resources && omitted.find(({ state }) => state === 'absent')
    if (unheardOf) throw missing(driverOf(unheardOf.ref.kind).kind, unheardOf.ref.id)

    const resources = readings.flatMap(({ stated }) => stated ?? []).toSorted(order)
    return {
      resources,
      targets: await readTargets(ctx, resources),
      notes: [
        ...warnings,
        ...omitted.map(
          ({ ref, name, why }) => `Left out: the ${driverOf(ref.kind).kind.label} ${name}. ${why}`,
        ),
      ],
      isWhole: !request.resources && !request.kind && omitted.every(({ state }) => state !== 'unknown'),
    }
  }

  async gatherChanges(ctx: Context, changes: ChangeRequest[]): Promise<Gathered> {
    requireKinds(...changes.map(({ kind }, index): [string, string] => [`changes.${index}.kind`, kind]))
    const nameless = changes.findIndex(({ action, id }) => action !== 'create' && !id)
    if (nameless >= 0)
      throw invalid({
        path: `changes.${nameless}.id`,
        message: 'Name the resource that the change is about.',
      })
    const results = await mapInBatches(
      changes.map((change, index) => ({ ...change, key: change.key ?? String(index) })),
      (change) => stateChange(ctx, this.#records, change),
    )
    const resources = results.filter((each) => typeof each !== 'string')
    const notes = results.filter((each) => typeof each === 'string')
    return { resources, targets: await readTargets(ctx, resources), notes, isWhole: false }
  }

  /** The changes as `POST /plans` takes them, less their secrets. */
  masked(ctx: Context, changes: ChangeRequest[]): Promise<ChangeRequest[]> {
    requireKinds(...changes.map(({ kind }, index): [string, string] => [`changes.${index}.kind`, kind]))
    return mapInBatches(changes, async ({ key, action, kind, id, inputs, seen, replace, options }) => {
      const masked = inputs && (await maskGiven(ctx, kind, inputs, id))
      return { key, action, kind, id, inputs: masked, seen, replace, options }
    })
  }
}
