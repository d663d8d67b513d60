import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { type Call, ok } from '../frame/route.ts'
import { projectRoute } from './common.ts'
import { reserve } from './limits.ts'
import type { Volume } from './model.ts'
import { checkVolumeType, detail, findVolume, relabelling, volumeStatus } from './volumes.ts'

const RESHAPE_MS = 1000

const action = z.object({
  'os-extend': z.object({ new_size: z.coerce.number().int() }).optional(),
  'os-retype': z.object({ new_type: z.string() }).optional(),
})

const inPath = (call: Call) => findVolume(call, call.param('id'))

function extended(call: Call, volume: Volume, size: number): Partial<Volume> {
  const minor = Number(/^volume 3\.(\d+)$/.exec(call.header('OpenStack-API-Version') ?? '')?.[1] ?? 0)
  if (volume.attachments.length > 0 && minor < 42)
    fail(400, `Invalid volume: Volume ${volume.id} status must be 'available' to extend, currently in-use.`)
  if (size <= volume.size) {
    const sizes = `(current: ${volume.size}, extended: ${size})`
    fail(400, `Invalid input received: New size for extend must be greater than current size. ${sizes}.`)
  }
  reserve(call, size - volume.size)
  return { size, busy: 'extending' }
}

/** The two types differ only in whether a volume can be shared. */
function retyped(volume: Volume, wanted: string): Partial<Volume> {
  const type = checkVolumeType(wanted, 404)
  if (type === volume.type)
    fail(400, `Invalid input received: New volume_type must be different from original: ${type}.`)
  if (volume.attachments.length > 0)
    fail(
      400,
      'Invalid input received: Invalid volume_type passed, retypes affecting multiattach are only allowed on available volumes.',
    )
  return { type, busy: 'retyping' }
}

function act(call: Call) {
  const [volume, { 'os-extend': extend, 'os-retype': retype }] = [inPath(call), call.body(action)]
  const status = volumeStatus(call, volume)
  if (status !== 'available' && status !== 'in-use') fail(400, `Invalid volume: its status is ${status}.`)
  const patch = extend ? extended(call, volume, extend.new_size) : retype && retyped(volume, retype.new_type)
  call.cloud.volumes.update(volume.id, {
    ...(patch ?? fail(400, 'There is no such action.')),
    readyAt: call.now + RESHAPE_MS * call.cloud.pace,
  })
  return { status: 202 }
}

export const volumeChangeRoutes = [
  projectRoute('POST /volumes/:id/action', act),
  projectRoute('PUT /volumes/:id', (call) => {
    call.cloud.volumes.update(inPath(call).id, call.body(z.object({ volume: relabelling })).volume)
    return ok({ volume: detail(call, inPath(call)) })
  }),
  projectRoute('POST /volumes/:id/metadata', (call) => {
    const volume = inPath(call)
    const metadata = {
      ...volume.metadata,
      ...call.body(z.object({ metadata: z.record(z.string(), z.string()) })).metadata,
    }
    call.cloud.volumes.update(volume.id, { metadata })
    return ok({ metadata })
  }),
  projectRoute('DELETE /volumes/:id/metadata/:key', (call) => {
    const volume = inPath(call)
    const { [call.param('key')]: dropped, ...metadata } = volume.metadata
    if (dropped === undefined) fail(404, `Volume ${volume.id} has no metadata with key ${call.param('key')}.`)
    call.cloud.volumes.update(volume.id, { metadata })
    return { status: 200 }
  }),
]
