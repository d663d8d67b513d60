import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { visibleImages } from '../image/images.ts'
import type { Image } from '../image/model.ts'
import { bootVolumeOf } from '../volume/attachments.ts'
import type { Volume } from '../volume/model.ts'
import { imageCopy } from '../volume/volumes.ts'
import * as common from './common.ts'
import { checkFlavorFits } from './flavors.ts'
import { checkKeyName } from './key-pairs.ts'
import type { Server } from './model.ts'
import { checkMetadataQuota, checkPersonalityQuota } from './quotas.ts'
import { newPassword, postedPassword } from './server-password.ts'
import { beginTask } from './server-tasks.ts'
import { serverDetail } from './server-view.ts'

const { fieldIf } = common

const request = (version: number) =>
  z.object({
    rebuild: z.strictObject({
      imageRef: z.guid(),
      name: common.displayName.optional(),
      adminPass: z.string().optional(),
      metadata: common.metadata.optional(),
      preserve_ephemeral: common.looseBoolean.optional(),
      ...common.accessAddresses,
      ...common.diskConfig,
      description: fieldIf(version >= 19, 'description', common.description),
      key_name: fieldIf(version >= 54, 'key_name', common.displayName.nullable()),
      personality: fieldIf(version < 57, 'personality', common.personality),
      user_data: fieldIf(version >= 57, 'user_data', common.userData.nullable()),
      hostname: fieldIf(version >= 90, 'hostname', z.hostname()),
    }),
  })

function reimage(call: Call, boot: Volume, image: Image): void {
  if (boot.image?.id === image.id) return
  if (call.version < 93) fail(400, 'Unable to rebuild with a different image for a volume-backed server.')
  call.cloud.volumes.update(boot.id, { image: imageCopy(image) })
}

/** Null clears a value; leaving it out keeps it. */
const orKept = <T>(given: T | undefined, kept: T): T => (given === undefined ? kept : given)

export function rebuild(call: Call, server: Server): Reply {
  const given = call.body(request(call.version)).rebuild
  common.requireIdle(call, server, 'rebuild', ['active', 'stopped', 'error'])
  const image =
    visibleImages(call).find(({ id }) => id === given.imageRef) ?? fail(400, 'Cannot find image for rebuild')
  checkKeyName(call, call.userId, given.key_name)
  checkMetadataQuota(call.cloud, server.projectId, given.metadata ?? {})
  checkPersonalityQuota(call.cloud, server.projectId, given.personality)
  const bootVolume = bootVolumeOf(call.cloud, server.id)
  if (bootVolume) reimage(call, bootVolume, image)
  else checkFlavorFits(server.flavor, image)

  const keyName = orKept(given.key_name, server.keyName)
  const adminPass = given.adminPass ?? newPassword()
  const rebuilding = beginTask(call, server, 'rebuild', 'rebuilding', {
    ...(!bootVolume && { imageId: image.id, minDisk: server.flavor.disk }),
    name: given.name ?? server.name,
    hostname: given.hostname ?? server.hostname,
    metadata: given.metadata ?? server.metadata,
    accessIPv4: given.accessIPv4 ?? server.accessIPv4,
    accessIPv6: given.accessIPv6 ?? server.accessIPv6,
    description: orKept(given.description, server.description),
    keyName,
    encryptedPassword: postedPassword(call.cloud, { userId: call.userId, keyName }, image.id, adminPass),
    userData: orKept(given.user_data, server.userData),
  })
  const view = {
    ...serverDetail(call, rebuilding, 'change'),
    adminPass,
    ...(call.version >= 54 && { key_name: rebuilding.keyName }),
    ...(call.version >= 57 && { user_data: rebuilding.userData }),
  }
  return { status: 202, body: { server: view } }
}
