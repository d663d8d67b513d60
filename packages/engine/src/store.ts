/** What the engine keeps, and the storage that it needs for it. All of it is plain JSON. */
import type { Change, ChangeRequest, Hole, Inputs, Operation, Plan, Step } from '@sextant/resources'

export interface Scope {
  cloud: string
  projectId: string
  region: string
}

export interface ResourceKey {
  cloud: string
  region: string
  owner: string
  kind: string
  id: string
}

/** A program's claim on a resource. */
export interface Listing {
  projectId: string
  program: string
  /** The resource's logical name there. */
  name: string
  /** The inputs that the program sets, so that taking one out resets it. */
  fields: string[]
  /** The logical names that it waits for, so that deletions go in the opposite order. */
  after: string[]
  protect?: boolean
  /** The program only adds to the resource, and never deletes it. */
  borrowed?: true
}

/** What was last asked for. */
export interface Tracked {
  name: string
  /** As they were written. */
  inputs: Inputs
  /** The same, with the ids that names resolved to. */
  resolved: Inputs
  /** The user who last set each input. */
  authors: Record<string, string>
  madeHere: boolean
  /** The driver's own notes, such as the ports that an instance's `networks` stands for. */
  memo: Inputs
  listings?: Listing[]
}

/** A change to what is tracked. `null` stops tracking a field. */
export interface TrackPatch extends Pick<Tracked, 'inputs' | 'resolved'> {
  /** For inputs that a replacement inherits, and that must not become the replacer's to read. */
  authors?: Tracked['authors']
  listings?: Listing[]
  protect?: boolean
}

export interface ResourceRecord {
  key: ResourceKey
  tracked: Tracked
  protected: boolean
}

/** A value with holes where other changes' outputs go, once those changes have run. */
export interface Deferred<T> {
  value: T
  holes: { path: (string | number)[]; key: string; output: string }[]
}

export interface ResourceRef {
  kind: string
  id: string
  /** As in its key, where it may belong to another project than the scope's. */
  owner?: string
}

export interface PlannedStep {
  id: string
  key: string
  label: string
  /** The name of a step type. Stored operations use it, so it is never renamed. */
  type: string
  args: Deferred<unknown>
  /** The resource to act on, when it is not the change's result: the old one of a replacement. */
  on?: string
  /** The inputs that are in place once the step is done. */
  settles?: string[]
  /** Every input is in place once the cloud has accepted the call, however the work then ends. */
  settlesWhenSent?: true
  /** The resource is gone once the step is done. */
  removes?: true
  /** Resources that go with it, such as an instance's attachments. */
  forgets?: ResourceRef[]
  /** A resource that the step moves over to the change's new one. If it is tracked, it stays so. */
  carries?: ResourceRef
  /** If it fails, the change goes on without it. */
  optional?: true
  timeoutMs?: number
}

export interface PlannedChange extends Change {
  /** The keys of the changes that must finish first. */
  after: string[]
  /** What to track once it is done. */
  track?: Deferred<TrackPatch>
  /** Other resources that it alters, to be locked and to have it in their history. */
  touches: ResourceRef[]
  /** Its inputs wait for other changes' outputs, so it is planned again when its turn comes. */
  late?: Intent
  /** It waits until the changes before it have ended, well or not. Its failure sums up theirs. */
  last?: true
}

/** The work that a plan proposes and an operation carries out. */
export interface Work {
  title: string
  changes: PlannedChange[]
  steps: PlannedStep[]
  /** The program that it applies. One operation at a time does. */
  program?: string
  /** How many changes run at a time, where that is fewer than usual. */
  width?: number
}

/** A change as the planner takes it: what the API allows, and what only the engine asks for. */
export interface Intent extends ChangeRequest {
  /** The keys of changes that must finish first, beyond those that it refers to. */
  after?: string[]
  /** For a create: the id of a tracked resource that is gone. The new one takes over its record. */
  succeeds?: string
  /** For an adopt: track just these inputs afresh. */
  accepts?: string[]
  /** For an update: what the cloud cannot tell, and nothing tracks, is taken to be as given. */
  assumes?: true
  /** For a create: stands for the data that came with the request. */
  ticket?: string
  holes?: Hole[]
  protect?: boolean
  /** The program that asks for it. Without a listing, the program lets go of the resource. */
  program?: { name: string; listing?: Listing }
}

export interface StoredPlan extends Work, Pick<Plan, 'id' | 'quota' | 'expiresAt'> {
  scope: Scope
  authorId: string
  request: Intent[]
  warnings?: string[]
  /** The call that worked out `request`, where the caller did not write that itself. `path` starts after the scope. */
  call?: { path: string; body: unknown }
}

export interface StepProgress extends Omit<Step, 'id' | 'key' | 'label'> {
  /** `intended` is stored before the call, and `sent` after the cloud has accepted it. */
  phase?: 'intended' | 'sent'
  /** What the step saw before its call, to tell afterwards whether the call arrived. */
  mark?: unknown
  /** The call timed out, so the cloud may still be working on it. */
  inDoubt?: boolean
  /** What the step made has been deleted again, so its change goes no further. */
  undone?: true
}

export interface Progress extends Pick<Operation, 'status' | 'finishedAt' | 'results' | 'pause' | 'error'> {
  steps: Record<string, StepProgress>
  /** The keys of the changes that are done. */
  done: string[]
  /** The step that an `uncertain` pause asks about. */
  asking?: string
}

export interface StoredOperation extends Pick<Operation, 'id' | 'author' | 'createdAt'> {
  scope: Scope
  planId?: string
  work: Work
  progress: Progress
}

/** What a runner gets with its lease. */
export interface Claim {
  operation: StoredOperation
  token: string
  choice?: string
  cancelled: boolean
}

interface Track {
  key: ResourceKey
  tracked: Tracked
  protected?: boolean
}

export interface Writes {
  /** Protection stays as it is unless it is given. */
  track?: Track | Track[]
  untrack?: ResourceKey[]
  /** A resource that the operation has just made: it joins the operation's locks and history. */
  made?: ResourceKey
  /** What to keep in place of what the operation started with. */
  spent?: Omit<StoredOperation, 'progress'>
}

export interface RecordStore {
  get(key: ResourceKey): Promise<ResourceRecord | undefined>
  list(cloud: string, region: string, owners: string[]): Promise<ResourceRecord[]>
  /** `blank` is tracked for a resource that was not tracked yet. */
  setProtected(key: ResourceKey, value: boolean, blank: Tracked): Promise<void>
}

export interface PlanStore {
  insert(plan: StoredPlan): Promise<void>
  get(id: string): Promise<StoredPlan | undefined>
}

export interface OperationFilter {
  scope: Scope
  userId: string
  kind?: string
  /** One resource's history: all of it for the project's own, else what this project or this user did. */
  resource?: ResourceKey
  limit: number
  /** The id of the last operation on the page before. */
  before?: string
}

export interface OperationStore {
  /**
   * Stores the operation with its history entries and, unless it is finished, its locks: all or nothing.
   * Refuses when a lock is held, when the plan already has an operation, or when `touches` is given
   * and `countTouches` would no longer answer it.
   */
  insert(
    operation: StoredOperation,
    more: {
      token?: string
      resources: ResourceKey[]
      touches?: number
      /** Until then, only this holder can claim it. */
      reserved?: { holder: string; until: number }
    },
  ): Promise<boolean>
  countTouches(resources: ResourceKey[]): Promise<number>
  get(id: string): Promise<StoredOperation | undefined>
  ofPlan(planId: string): Promise<StoredOperation | undefined>
  lockHolder(resources: ResourceKey[]): Promise<StoredOperation | undefined>
  list(filter: OperationFilter): Promise<StoredOperation[]>
  pausedBy(cloud: string, userId: string): Promise<StoredOperation[]>
  /** Queues a paused operation again. False if it is not paused. */
  resume(id: string, token: string, choice?: string): Promise<boolean>
  /** Asks whoever runs the operation, or claims it next, to stop. */
  cancel(id: string): Promise<void>
  /** Leases the operations of these clouds that should be running and that nobody holds, or `only` one of them. */
  claim(holder: string, clouds: string[], until: number, except: string[], only?: string): Promise<Claim[]>
  /** Extends a lease. Undefined if it has been lost. */
  renew(id: string, holder: string, until: number): Promise<{ cancelled: boolean } | undefined>
  /**
   * Stores progress and its consequences at once. A pause gives up the lease; an end also frees the
   * locks and drops the token. False, with nothing written, if the lease has been lost.
   */
  save(id: string, holder: string, progress: Progress, writes?: Writes): Promise<boolean>
}

export interface Store {
  records: RecordStore
  plans: PlanStore
  operations: OperationStore
}
