/** What the engine needs to know about a kind, beyond its declaration. */
import type {
  ChangeOptions,
  Inputs,
  InputsOf,
  Kind,
  OutputsOf,
  PartChange,
  Ref,
  Resource,
  Row,
} from '@sextant/resources'

import type { Context } from './context.ts'
import type { StepDraft } from './step.ts'
import type { PlannedChange, ResourceRecord, ResourceRef, Tracked } from './store.ts'

/** What the cloud tells never holds a `$ref`. */
type Settled<T> = T extends Ref ? never : T extends object ? { [K in keyof T]: Settled<T[K]> } : T

/** A resource as the cloud has it, in the declaration's terms. References are ids. */
export interface Live<K extends Kind = Kind, Facts = unknown> extends Pick<
  Resource,
  'id' | 'name' | 'status' | 'statusReason' | 'task' | 'foreign' | 'managedBy'
> {
  inputs: Partial<Settled<InputsOf<K>>>
  outputs: OutputsOf<K>
  importId?: string
  gaps?: Resource['gaps']
  /** Inputs that another resource answers for, so that adopting this one leaves them untracked. */
  notOwn?: string[]
  /** What the driver wants to know when it plans, and nobody else needs. */
  facts?: Facts
}

/** Changes to each quota, by its name. */
export type Usage = Record<string, number>

/** A driver's answer to a change. */
export interface Draft {
  steps: StepDraft[]
  losses?: string[]
  warnings?: string[]
  downtime?: boolean
  usage?: Usage
  parts?: PartChange[]
  /** What the operation is called, before the resource. Default: the action or the effect. */
  verb?: string
  /** Other resources that it alters. One that it `harms` may be protected against that. */
  touches?: (ResourceRef & { harms?: boolean })[]
  /** What to call a new resource that has no name input. */
  name?: string
  /** Tracked inputs that the change makes meaningless. */
  resets?: string[]
}

export interface Planning {
  ctx: Context
  /** Reads another resource, once for the whole plan. Undefined if it is gone or does not exist yet. */
  find<K extends Kind>(this: void, kind: K, id: string | Ref | undefined): Promise<Live<K> | undefined>
  /** Reads all of a kind, once for the whole plan. */
  list<K extends Kind>(this: void, kind: K): Promise<Live<K>[]>
  /** The plan's changes of a kind, as they were written. Unlike `afterwards`, it waits for none of them. */
  asked(this: void, kind: Kind): { key: string; action: string; id: string; inputs: Inputs }[]
  /** The inputs that another change of the plan leaves a resource with. Null if it deletes it. */
  afterwards<K extends Kind>(
    this: void,
    kind: K,
    id: string | Ref,
  ): Promise<Partial<InputsOf<K>> | null | undefined>
}

export interface Creating<K extends Kind, Facts = unknown> extends Planning {
  inputs: InputsOf<K>
  /** Stands for the data that came with the request. See `uploads.ts`. */
  ticket?: string
  /** The resource that the new one replaces, and what is tracked of it. */
  replaces?: Live<K, Facts>
  tracked?: Tracked
}

export interface Removing<K extends Kind, Facts> extends Planning {
  live: Live<K, Facts>
  /** The inputs as they stand, local ones included. */
  present: Partial<InputsOf<K>>
  /** In a replacement: the ids and addresses of what passes to the new resource, and so is not lost. */
  keeps?: string[]
}

export interface Updating<K extends Kind, Facts> extends Removing<K, Facts> {
  /** The inputs as they should be. */
  wanted: Partial<InputsOf<K>>
  /** A pair is named by its id field. */
  changed: Set<keyof InputsOf<K>>
  options: ChangeOptions
  tracked?: Tracked
}

export interface Absorbing<K extends Kind, Facts> {
  ctx: Context
  /** Checked, with the stored secrets in place of their masks. */
  given: Inputs
  /** Left out for a new resource. */
  live?: Live<K, Facts>
  tracked?: Tracked
}

export interface Succession<K extends Kind> {
  /** The new resource's inputs, where they differ from the wanted ones. */
  inputs?: Partial<InputsOf<K>>
  /** The old resource holds a name, an address or a port that the new one needs. */
  deleteFirst?: boolean
  /** Steps that free, from the old resource, what passes to the new one. */
  release?: StepDraft[]
  /** Steps that give it to the new one. */
  acquire?: StepDraft[]
  keeps?: string[]
  touches?: Draft['touches']
  resets?: string[]
  /** What the old resource has that is not copied. */
  losses?: string[]
  warnings?: string[]
}

/** What keeps a resource from being deleted. `within`: a link whose deletion frees it too. `what`: for a thing of no kind. */
export type User = (ResourceRef & { name: string; within?: ResourceRef }) | { what: string }

export interface Manager<K extends Kind = Kind, Facts = unknown> {
  /** For a kind with no references, whose inputs mean something only together: gives them as they are compared and tracked. */
  absorb?(absorbing: Absorbing<K, Facts>): Promise<Inputs>
  /** Whether an update has work to do even if no input changes. */
  isUnfinished?(planning: Updating<K, Facts>): boolean
  /** To blame a field, these throw `invalid` with a path that starts at the inputs. */
  create(planning: Creating<K, Facts>): Promise<Draft>
  /** Left out when every input is local or replaces the resource. */
  update?(planning: Updating<K, Facts>): Promise<Draft>
  remove(planning: Removing<K, Facts>): Promise<Draft>
  /** Unless the same plan takes each away, a delete or a replacement is refused with their names. */
  users?(planning: Removing<K, Facts>): Promise<User[]>
  /** Whether a change may ask for a replacement that none of its fields needs. */
  replacesOnRequest?: true
  succeed?(planning: Updating<K, Facts>): Succession<K> | Promise<Succession<K>>
}

export interface Page<K extends Kind = Kind> {
  items: Live<K>[]
  /** The cloud's clock when it answered. */
  date?: Date
}

export interface Driver<K extends Kind = Kind, Facts = unknown> {
  kind: K
  /** Everything that belongs in this scope, and nothing of other projects, even for an admin. */
  list(ctx: Context): AsyncIterable<Page<K>>
  /** One resource, as `list` would give it. Default: search the list. */
  find?(ctx: Context, id: string): Promise<Live<K> | undefined>
  /** What has changed since, for a cloud that can tell. */
  changes?(ctx: Context, since: Date): AsyncIterable<Page<K> & { gone: string[] }>
  /** For a kind whose `changes` misses some: calls that between them read these rows again. */
  rechecks?(rows: Row[], all: Row[]): ((ctx: Context) => Promise<Live<K>[]>)[]
  /** A list that knows part of a row better. While this kind is watched, that one is too, and has the last word. */
  amendedBy?: { kind: string; amend(others: Row[]): (row: Row) => Row }
  /** For each field that the cloud can filter by: those in which it holds this id. */
  listBy?: Record<string, (ctx: Context, id: string) => AsyncIterable<Page<K>>>
  /** For a kind whose `list` leans on another service: what can be told without it. A later row replaces an earlier. */
  outline?: { why: string; read(ctx: Context): AsyncIterable<Row[]> }
  /** About how many `list` will give, where that is cheap to learn. */
  count?(ctx: Context): Promise<number | undefined>
  /** Adds the inputs that take further calls to read. */
  complete?(ctx: Context, live: Live<K>): Promise<Live<K, Facts>>
  /** Cuts a complete resource's inputs down to the part that is tracked or wanted, where others own the rest. */
  narrow?(live: Live<K, Facts>, tracked?: Tracked, wanted?: Inputs): Live<K, Facts>
  /** Spells resolved inputs the way that reading them back does. `id` is unknown for a new resource. */
  normalize?(inputs: Partial<InputsOf<K>>, id?: string): Partial<InputsOf<K>>
  /** The id that the provider's import id stands for, where the two differ. Undefined for any other text. */
  fromImportId?(importId: string, ctx: Context): string | undefined | Promise<string | undefined>
  /** Those that adopting the project takes: not another project's, nor part of another resource. */
  standalone?(ctx: Context, all: Live<K>[], records: ResourceRecord[]): Live<K>[] | Promise<Live<K>[]>
  /** The inputs that this cloud cannot take for a reason other than its version, each with that reason. */
  unsupported?(ctx: Context): Promise<Record<string, string>>
  /** How often a watched list is read again, where that is not the usual pace. */
  pollMs?: number
  manage?: Manager<K, Facts>
  /** `sets`: the inputs that the action changes, in case they are tracked. */
  actions?: Record<
    string,
    (live: Live<K>, args: Inputs, ctx: Context, heldBy: HeldBy) => ActionDraft | Promise<ActionDraft>
  >
}

/** The title of the operation that holds a resource, if any does. */
export type HeldBy = (resource: ResourceRef) => Promise<string | undefined>

export type ActionPart = ResourceRef & Pick<PlannedChange, 'name' | 'last'> & { draft: Draft }

/** `followedBy`: further changes, which start once the action's own steps are done, `width` at a time. */
export type ActionDraft = Draft & { sets?: Inputs; followedBy?: ActionPart[]; width?: number }

export function addUsage(...all: (Usage | undefined)[]): Usage {
  const total: Usage = {}
  for (const [name, amount] of all.flatMap((usage) => Object.entries(usage ?? {})))
    total[name] = (total[name] ?? 0) + amount
  return total
}

/** Parts of one change, in order. */
export function joinDrafts(...parts: (Draft | false)[]): Draft {
  const drafts = parts.filter((part) => part !== false)
  return {
    steps: drafts.flatMap((draft) => draft.steps),
    losses: drafts.flatMap((draft) => draft.losses ?? []),
    warnings: drafts.flatMap((draft) => draft.warnings ?? []),
    verb: drafts.findLast((draft) => draft.verb)?.verb,
    downtime: drafts.some((draft) => draft.downtime),
    usage: addUsage(...drafts.map((draft) => draft.usage)),
    touches: drafts.flatMap((draft) => draft.touches ?? []),
  }
}

/** The entry of `touches` for a resource, unless it does not exist yet. */
export function touching(
  kind: Kind,
  id: string | Ref | null | undefined,
  harms?: boolean,
): NonNullable<Draft['touches']> {
  return typeof id === 'string' ? [{ kind: kind.name, id, harms }] : []
}

export async function listAll<K extends Kind>(
  driver: Pick<Driver<K>, 'list'>,
  ctx: Context,
): Promise<Live<K>[]> {
  const pages: Live<K>[][] = []
  for await (const page of driver.list(ctx)) pages.push(page.items)
  return pages.flat()
}

/** Hiding an image is how its name passes to a newer one, so among namesakes the hidden ones give way. */
export function unlessHidden<T extends { id: string; inputs?: Inputs }>(namesakes: T[]): T[] {
  const shown = namesakes.filter(({ inputs }) => inputs?.hidden !== true)
  return shown.length > 0 ? shown : namesakes
}

export async function findLive(driver: Driver, ctx: Context, id: string): Promise<Live | undefined> {
  return driver.find ? driver.find(ctx, id) : (await listAll(driver, ctx)).find((each) => each.id === id)
}

export function toRow({
  id,
  name,
  status,
  statusReason,
  task,
  foreign,
  managedBy,
  inputs,
  outputs,
}: Live): Row {
  return { ...inputs, ...outputs, id, name, status, statusReason, task, foreign, managedBy }
}
