/** Reading many instances in full. One by one that is five calls or more for each; a few lists tell the same. */
import { z } from 'zod'

import { chunksOf } from '../../batches.ts'
import { type Context, nova } from '../../context.ts'
import { listAll } from '../../driver.ts'
import { countInstances } from '../../quota.ts'
import { remember } from '../../remember.ts'
import type { ResourceRef } from '../../store.ts'
import { listPorts, type Port } from '../port.ts'
import { volumes } from '../volume.ts'
import { oneByOne, type Reads } from './one-by-one.ts'
import { listInstances } from './read.ts'

const FEWEST = 20
/** About how many rows Nova lists in the time that it takes to read one instance in full. */
const ROWS_PER_READ = 25
/** As many ids as fit in an address that every proxy takes. */
const IDS_PER_CALL = 50

const surveys = new WeakMap<Context, { ids: Set<string>; reads: Reads }>()

/** How this context reads that instance. */
export function readsFor(ctx: Context, id: string): Reads {
  const survey = surveys.get(ctx)
  return survey?.ids.has(id) ? survey.reads : oneByOne(ctx)
}

/**
 * A context for one look at all of `refs`, in which each answer is kept: never use it to wait for a change.
 * Its instances lack their password and server groups, which are no inputs.
 */
export function surveying(ctx: Context, refs: ResourceRef[]): Context {
  const ids = refs.filter(({ kind }) => kind === 'instance').map(({ id }) => id)
  if (ids.length < FEWEST) return ctx
  const own = { ...ctx }
  surveys.set(own, { ids: new Set(ids), reads: together(ctx, ids) })
  return own
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined
  return () => (made ??= make())
}

function together(ctx: Context, ids: string[]): Reads {
  const single = oneByOne(ctx)
  // Nova and Cinder cannot list by id, and a few of very many are quicker to read singly.
  const isWorthListing = once(
    async () => ids.length * ROWS_PER_READ >= ((await countInstances(ctx).catch(() => 0)) ?? 0),
  )
  /** What a list lacks is asked for by itself, so that only a 404 makes something missing. */
  function lookUp<T extends { id: string }>(list: () => Promise<T[]>) {
    const all = once(
      async () => new Map(((await isWorthListing()) ? await list() : []).map((each) => [each.id, each])),
    )
    return async (id: string) => (await all()).get(id)
  }

  const instance = lookUp(() => listAll({ list: listInstances }, ctx))
  const volume = lookUp(() => listAll(volumes, ctx))
  const flavored = lookUp(() => {
    const schema = z.object({ id: z.string(), flavor: z.object({ id: z.string().optional() }).optional() })
    return nova(ctx).list('/servers/detail', { key: 'servers', schema, version: { max: '2.46' } })
  })
  const ports = new Map<string, () => Promise<Port[]>>()
  for (const chunk of chunksOf(ids, IDS_PER_CALL)) {
    const read = once(() => listPorts(ctx, { device_id: chunk }, ctx.patienceMs))
    for (const id of chunk) ports.set(id, read)
  }
  const imageNames = new Map<string, ReturnType<Reads['imageName']>>()
  const groupNames = new Map<string, ReturnType<Reads['groupNames']>>()

  return {
    instance: async (id) => (await instance(id)) ?? single.instance(id),
    flavorId: async (id) => (await flavored(id))?.flavor?.id ?? single.flavorId(id),
    bootVolume: async (live) =>
      live.outputs.volumes.length === 1 ? live.outputs.volumes[0] : single.bootVolume(live),
    volume: async (id) => (await volume(id)) ?? single.volume(id),
    ports: async (id) => (await ports.get(id)?.())?.filter((port) => port.device_id === id) ?? [],
    imageName: (id) => remember(imageNames, id, () => single.imageName(id)),
    groupNames: (groups) => remember(groupNames, groups.join(), () => single.groupNames(groups)),
    password: () => Promise.resolve(null),
  }
}
