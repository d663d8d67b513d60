import { fits, includesEqual, isEmpty } from './compare.ts'
import { type Field, FIELD_EFFECTS, type FieldEffect } from './field.ts'
import type { Kind } from './kind.ts'
import { type Inputs, isObject } from './values.ts'

export interface FieldChange {
  path: string
  from: unknown
  to: unknown
  effect: FieldEffect
  /** The old value cannot be read from the cloud and was never tracked. */
  unknown?: true
}

/** What is known of a resource's inputs. Names are resolved to ids on both sides. */
export interface Known {
  live: Inputs
  tracked?: Inputs
  /** Sextant made the resource, so an unreadable field that is not tracked was never set. */
  madeHere?: boolean
  /** The parts of shared fields that the user had before them, and so answers for. */
  seen?: Inputs
}

/** The part of a shared map or list that one of `claims` names. */
function claimed(live: unknown, claims: unknown[]): unknown {
  if (Array.isArray(live)) return live.filter((item) => claims.some((claim) => includesEqual(claim, item)))
  if (!isObject(live)) return undefined
  const isClaimed = (key: string) => claims.some((claim) => isObject(claim) && Object.hasOwn(claim, key))
  return Object.fromEntries(Object.entries(live).filter(([key]) => isClaimed(key)))
}

function presentValue(target: Field, known: Known, wanted?: unknown): unknown {
  const tracked = known.tracked?.[target.name]
  if (target.unreadable || target.effect === 'local') return tracked
  const live = known.live[target.name]
  if (!target.shared) return live
  return [tracked, wanted, known.seen?.[target.name]].every((claim) => claim === undefined)
    ? undefined
    : claimed(live, [tracked, wanted, known.seen?.[target.name]])
}

/** A resource's inputs as they stand: live where the cloud can tell, tracked where it cannot. */
export function presentInputs(kind: Kind, known: Known): Inputs {
  const entries = kind.inputFields.map((each): [string, unknown] => [each.name, presentValue(each, known)])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== null))
}

/** The fields whose value nobody knows. */
export function unknownFields(kind: Kind, known: Known): Field[] {
  if (known.madeHere) return []
  return kind.inputFields.filter((each) => each.unreadable && known.tracked?.[each.name] === undefined)
}

/** Asking for nothing, again, leaves the choice where it was: a new instance with no groups gets `default`. */
function isLeftOpen(target: Field, known: Known, wanted: unknown): boolean {
  const tracked = known.tracked?.[target.name]
  if (!target.chosenBy) return false
  return wanted === null || (tracked !== undefined && isEmpty(tracked) && isEmpty(wanted))
}

/**
 * The fields that `patch` would change, in the declaration's order. Only what it names is compared.
 * A pair such as flavorId and flavorName is compared by id, and reported under the id unless
 * `spelledBy` says that the caller used the name.
 */
export function diff(kind: Kind, known: Known, patch: Inputs, spelledBy: string[] = []): FieldChange[] {
  const unknown = unknownFields(kind, known)
  return kind.inputFields.flatMap((target): FieldChange[] => {
    const wanted = patch[target.name]
    if (wanted === undefined || target.nameOf || isLeftOpen(target, known, wanted)) return []
    const effect = target.effect ?? 'replace'
    const to = wanted ?? target.default ?? null
    if (unknown.includes(target)) {
      // Asking for nothing is no evidence that there is something to undo.
      return fits(target, wanted, undefined)
        ? []
        : [{ path: target.name, from: null, to, effect, unknown: true }]
    }

    const present = presentValue(target, known, wanted)
    if (fits(target, wanted, present)) return []
    const twin = kind.inputFields.find((each) => each.nameOf === target.name && spelledBy.includes(each.name))
    return twin
      ? [{ path: twin.name, from: known.live[twin.name] ?? null, to: patch[twin.name] ?? to, effect }]
      : [{ path: target.name, from: present ?? target.default ?? null, to, effect }]
  })
}

export function gravestEffect(changes: FieldChange[]): FieldEffect | 'none' {
  return FIELD_EFFECTS.findLast((effect) => changes.some((change) => change.effect === effect)) ?? 'none'
}
