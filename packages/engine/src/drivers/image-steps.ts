import { hasCode, path } from '@sextant/openstack'
import { z } from 'zod'

import { type Context, glance } from '../context.ts'
import { listAll } from '../driver.ts'
import { ProblemError } from '../problem.ts'
import { defineStep, newSince } from '../step.ts'
import { sendUpload } from '../uploads.ts'
import { defineDelete } from './common-steps.ts'
import { images, imageSchema } from './image-read.ts'
import { deleteIfThere } from './wire.ts'

/** Glance may copy the whole image to its store between the last byte and its answer. */
const SILENCE_MS = 15 * 60_000
const FETCH_MS = 6 * 60 * 60_000

const read = (ctx: Context, id: string) => glance(ctx).get(path`/images/${id}`, { schema: imageSchema })

async function emptyNamed(ctx: Context, name: unknown): Promise<string[]> {
  return (await listAll(images, ctx))
    .filter((image) => !image.foreign && image.name === name && image.status === 'queued')
    .map(({ id }) => id)
}

export const register = defineStep<{ fields: Record<string, unknown> }, string[]>('image.create', {
  mark: ({ ctx, args }) => emptyNamed(ctx, args.fields.name),
  async call({ ctx, args }) {
    const schema = z.object({ id: z.string() })
    const { data, requestId } = await glance(ctx).request('POST', '/images', { body: args.fields, schema })
    return { requestId, id: data.id }
  },
  look: async ({ ctx, args, mark }) => newSince(mark, await emptyNamed(ctx, args.fields.name)),
  undo: (ctx, id) => deleteIfThere(glance(ctx), path`/images/${id}`),
})

/** Glance blames the request's media type when it has looked into the file and found another format. */
function explainMismatch(error: unknown): never {
  if (!hasCode(error, 'badRequest') || error.status !== 415) throw error
  throw error.reworded(
    'badRequest',
    'Glance refused the file: it is not in the format that was given for it.',
  )
}

export const upload = defineStep<{ ticket: string }>('image.upload', {
  call: ({ ctx, id, args, signal }) =>
    sendUpload(args.ticket, (data) =>
      glance(ctx)
        .request('PUT', path`/images/${id}/file`, { data, signal, timeoutMs: SILENCE_MS })
        .catch(explainMismatch),
    ),
  // After a crash even an active image may hold only a part of the file.
  look: async () => 'absent',
  done: async ({ ctx, id }) => (await read(ctx, id)).status === 'active',
})

export const download = defineStep<{ uri: string }>('image.download', {
  call: ({ ctx, id, args: { uri } }) =>
    glance(ctx).request('POST', path`/images/${id}/import`, {
      body: { method: { name: 'web-download', uri } },
    }),
  async look({ ctx, id }) {
    const image = await read(ctx, id)
    const isUntouched =
      image.status === 'queued' && !image.os_glance_import_task && !image.os_glance_failed_import
    return isUntouched ? 'absent' : 'arrived'
  },
  async done({ ctx, id, args, overdue }) {
    const image = await read(ctx, id)
    if (image.status === 'active') return true
    // A failed import puts the image back in the queue, and only a cloud with several stores says so.
    const isDropped = image.status === 'queued' && overdue && !image.os_glance_import_task
    if (isDropped || image.status === 'killed' || image.os_glance_failed_import)
      throw new ProblemError('cloudError', `Glance could not import the image from ${args.uri}.`)
    return false
  },
  timeoutMs: FETCH_MS,
})

const pointerTo = (key: string) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`

export const edit = defineStep<{ set: Record<string, unknown>; unset?: string[] }>('image.update', {
  async call({ ctx, id, args: { set, unset = [] } }) {
    // Glance refuses to remove what is not there, and this call must be harmless to repeat.
    const image = await read(ctx, id)
    const body = [
      ...unset
        .filter((key) => Object.hasOwn(image, key))
        .map((key) => ({ op: 'remove', path: pointerTo(key) })),
      ...Object.entries(set).map(([key, value]) => ({
        op: Object.hasOwn(image, key) ? 'replace' : 'add',
        path: pointerTo(key),
        value,
      })),
    ]
    return glance(ctx).request('PATCH', path`/images/${id}`, {
      body,
      contentType: 'application/openstack-images-v2.1-json-patch',
    })
  },
})

export const remove = defineDelete('image.delete', { service: glance, path: '/images' })
