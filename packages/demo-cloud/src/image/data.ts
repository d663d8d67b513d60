/** How an image gets its data. Only the length and the checksum are kept. */
import { createHash } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { type Call, member, ok, reader, route } from '../frame/route.ts'
import { imageStatus, ownImage, receiving } from './images.ts'
import type { Image } from './model.ts'

const QCOW2 = Buffer.from('QFI\xfb', 'latin1')
const DOWNLOAD = { ms: 4000, size: 350 * 2 ** 20 }

function emptyImage(call: Call): Image {
  const image = ownImage(call, 'upload_image')
  const status = imageStatus(call, image)
  if (status !== 'queued') fail(409, `Image status transition from ${status} to saving is not allowed`)
  return image
}

async function upload(call: Call) {
  const image = emptyImage(call)
  if (call.header('Content-Type') !== 'application/octet-stream')
    fail(415, 'Content-Type must be application/octet-stream')
  const hash = createHash('md5')
  let size = 0
  receiving.add(image)
  try {
    for await (const chunk of call.data?.() ?? []) {
      const isQcow2 = chunk.subarray(0, QCOW2.length).equals(QCOW2)
      if (size === 0 && isQcow2 !== (image.disk_format === 'qcow2'))
        fail(415, `The data does not match the declared format ${image.disk_format}.`)
      size += chunk.length
      hash.update(chunk)
    }
  } finally {
    receiving.delete(image)
  }
  if (!call.cloud.images.get(image.id)) fail(410, `Image ${image.id} could not be found after upload.`)
  call.cloud.images.update(image.id, { size, checksum: hash.digest('hex') })
  return { status: 204 }
}

const importing = z.object({ method: z.object({ name: z.literal('web-download'), uri: z.url() }) })

export const dataRoutes = [
  route('PUT /images/:id/file', member('upload_image'), upload),
  route('GET /info/import', reader('get_image'), () =>
    ok({
      'import-methods': { description: 'Import methods available.', type: 'array', value: ['web-download'] },
    }),
  ),
  // Nothing is fetched. A host under .invalid plays one that does not answer.
  route('POST /images/:id/import', member('upload_image'), (call) => {
    const { id, properties } = emptyImage(call)
    const fails = new URL(call.body(importing).method.uri).hostname.endsWith('.invalid')
    call.cloud.images.update(
      id,
      fails
        ? { properties: { ...properties, os_glance_failed_import: 'file' } }
        : { size: DOWNLOAD.size, readyAt: call.now + DOWNLOAD.ms * call.cloud.pace },
    )
    return { status: 202 }
  }),
]
