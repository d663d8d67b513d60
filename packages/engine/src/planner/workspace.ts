import type { Effect, FieldChange, Inputs, Known, Quota, Ref } from '@sextant/resources'

import type { Context } from '../context.ts'
import type { Pending } from '../deferred.ts'
import type { Draft, Live, Planning, User } from '../driver.ts'
import type { Intent, RecordStore, ResourceRecord, TrackPatch } from '../store.ts'
import type { Finder } from './finder.ts'
import type { Wants } from './references.ts'
import type { CheckedRequest } from './requests.ts'

/** What the changes of one plan share. */
export interface Workspace {
  ctx: Context
  finder: Finder
  records: RecordStore
  /** The stacks that resources belong to, keyed `kind:id`. */
  makers(): Promise<Map<string, { name: string }>>
  /** All that is tracked here. */
  tracked(): Promise<ResourceRecord[]>
  asked: Planning['asked']
  afterwards: Planning['afterwards']
  /** Undefined when the cloud will not tell. */
  quota(): Promise<Quota | undefined>
  outputOf(this: void, ref: Ref, wants: Wants): Promise<string | Pending>
}

/** An existing resource, and the patch that is wanted for it. */
export interface Subject {
  live: Live
  record?: ResourceRecord
  known: Known
  patch: TrackPatch
  warnings: string[]
}

/** One change, worked out. */
export interface Outcome extends Draft {
  name: string
  effect: Effect
  fields: FieldChange[]
  track?: TrackPatch
  live?: Live
  record?: ResourceRecord
  /** The inputs before and after, to name what they refer to. */
  mentions: Inputs[]
  users?: User[]
  adopted?: Inputs
  late?: Intent
}

export interface Planned {
  request: CheckedRequest
  outcome: Outcome
}
