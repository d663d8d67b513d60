import { randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { route, type Call } from '../frame/route.ts'
import { imageStatus, visibleImages } from '../image/images.ts'
import type { Image } from '../image/model.ts'
import { ipAddress } from '../network/ip.ts'
import { defaultGroup } from '../network/security-groups.ts'
import { attachDisks, blockDevices, planDisks } from './block-devices.ts'
import * as common from './common.ts'
import { checkFlavorFits, findFlavor } from './flavors.ts'
import { checkKeyName } from './key-pairs.ts'
import type { Flavor, NicRequest, Server } from './model.ts'
import { checkNic, defaultNics } from './nics.ts'
import { checkMetadataQuota, checkPersonalityQuota, checkQuota } from './quotas.ts'
import { checkHints, checkPlacement, schedulerHints } from './scheduler.ts'
import { newPassword, postedPassword } from './server-password.ts'
import { groupNamed } from './server-security-groups.ts'
import { beginTask } from './server-tasks.ts'

const { fieldIf } = common

function creation(version: number) {
  const nics = z.array(
    z.strictObject({
      uuid: z.guid().optional(),
      port: z.guid().nullish(),
      fixed_ip: ipAddress.optional(),
    }),
  )
  const justOne = common.looseInteger
    .pipe(z.literal(1, 'The demo cloud makes one server per request'))
    .optional()
  return z.strictObject({
    'os:scheduler_hints': schedulerHints.optional(),
    server: z.strictObject({
      name: common.displayName,
      imageRef: z
        .union([z.guid(), z.literal('')], 'It is not valid under any of the given schemas')
        .optional(),
      flavorRef: common.flavorRef,
      networks: version >= 37 ? z.union([nics, z.enum(['auto', 'none'])]) : nics.optional(),
      key_name: common.displayName.optional(),
      security_groups: z.array(z.strictObject({ name: z.string() })).default([]),
      metadata: common.metadata.default({}),
      user_data: common.userData.optional(),
      availability_zone: z.string().min(1).optional(),
      config_drive: common.looseBoolean.default(false),
      adminPass: z.string().optional(),
      block_device_mapping_v2: blockDevices(version).default([]),
      min_count: justOne,
      max_count: justOne,
      ...common.accessAddresses,
      ...common.diskConfig,
      description: fieldIf(version >= 19, 'description', common.description),
      tags: fieldIf(version >= 52, 'tags', common.tags),
      personality: fieldIf(version < 57, 'personality', common.personality),
      hostname: fieldIf(version >= 90, 'hostname', z.hostname()),
    }),
  })
}
type Creation = z.infer<ReturnType<typeof creation>>['server']

export const hostnameFor = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll(/[ _.]/g, '-')
    .replaceAll(/[^a-z0-9-]/g, '')
    .slice(0, 63)

function requestedNics(call: Call, networks: Creation['networks']): NicRequest[] {
  if (networks === 'none') return []
  if (Array.isArray(networks) && networks.length > 0) {
    return networks.map(({ uuid, port, fixed_ip }) => {
      if (port && fixed_ip) {
        fail(
          400,
          `Specified Fixed IP '${fixed_ip}' cannot be used with port '${port}': the two cannot be specified together.`,
        )
      }
      if (port) return { portId: port }
      return { networkId: uuid ?? fail(400, 'Bad network format: missing uuid'), fixedIp: fixed_ip }
    })
  }
  const nics = defaultNics(call, call.projectId)
  if (networks === 'auto' && nics.length === 0) {
    fail(400, `Unable to automatically allocate a network for project ${call.projectId}`)
  }
  return nics
}

function bootImage(call: Call, id: string): Image {
  const image = visibleImages(call).find((row) => row.id === id) ?? fail(400, 'Can not find requested image')
  return imageStatus(call, image) === 'active' ? image : fail(400, `Image ${id} is not active.`)
}

function checkLocalRoot(call: Call, flavor: Flavor, image: Image | undefined): void {
  if (flavor.disk === 0 && !call.isAdmin)
    fail(403, 'Only volume-backed servers are allowed for flavors with zero disk.')
  checkFlavorFits(flavor, image ?? fail(400, 'Missing imageRef attribute'))
}

function create(call: Call) {
  const { cloud, projectId, userId, now } = call
  const { server: given, 'os:scheduler_hints': askedHints } = call.body(creation(call.version))
  const placement = checkPlacement(call, given.availability_zone)
  const mappings = given.block_device_mapping_v2
  if (!given.imageRef && mappings.length === 0) fail(400, 'Missing imageRef attribute')
  const flavor = findFlavor(call, given.flavorRef, 400)
  const image = given.imageRef ? bootImage(call, given.imageRef) : undefined
  const disks = planDisks(call, mappings, given.imageRef, flavor)
  const bootVolume = disks.find(({ mapping }) => mapping.boot_index === 0)?.volume
  if (bootVolume) checkFlavorFits(flavor, { min_disk: 0, min_ram: bootVolume.image?.min_ram ?? 0 })
  else checkLocalRoot(call, flavor, image)

  const groupNames = given.security_groups.length > 0 ? given.security_groups : [{ name: 'default' }]
  defaultGroup(cloud, projectId, now)
  const groups = groupNames.map(
    ({ name }) =>
      groupNamed(cloud, projectId, name) ??
      fail(400, `Unable to find security_group with name or id '${name}'`),
  )
  const nics = requestedNics(call, given.networks)
  for (const nic of nics) checkNic(call, nic, 400)
  checkKeyName(call, userId, given.key_name)
  checkMetadataQuota(cloud, projectId, given.metadata)
  checkPersonalityQuota(cloud, projectId, given.personality)
  const hints = checkHints(call, askedHints)
  checkQuota(cloud, projectId, { instances: 1, cores: flavor.vcpus, ram: flavor.ram })

  const keyName = given.key_name ?? null
  const adminPass = given.adminPass ?? newPassword()
  const server: Server = {
    id: randomUUID(),
    projectId,
    userId,
    name: given.name,
    hostname: given.hostname ?? hostnameFor(given.name),
    // Before descriptions could be set, Nova copied the name into them.
    description: call.version >= 19 ? (given.description ?? null) : given.name,
    flavor,
    imageId: image?.id ?? null,
    minDisk: bootVolume ? 0 : flavor.disk,
    keyName,
    encryptedPassword: postedPassword(
      cloud,
      { userId, keyName },
      (bootVolume?.image ?? image)?.id,
      adminPass,
    ),
    userData: given.user_data ?? null,
    configDrive: given.config_drive,
    accessIPv4: given.accessIPv4 ?? '',
    accessIPv6: given.accessIPv6 ?? '',
    metadata: given.metadata,
    tags: given.tags ?? [],
    ...placement,
    hints,
    host: null,
    portIds: [],
    vmState: 'building',
    taskState: null,
    createdAt: now,
    updatedAt: now,
    launchedAt: null,
    actions: [],
    build: { nics, groupIds: [...new Set(groups.map((group) => group.id))] },
  }
  attachDisks(call, server.id, disks)
  beginTask(call, server, 'create', 'scheduling')

  const reply = {
    id: server.id,
    links: common.links(call, `servers/${server.id}`),
    'OS-DCF:diskConfig': 'MANUAL',
    security_groups: groupNames,
    adminPass,
  }
  return {
    status: 202,
    headers: { Location: `${call.root}/v2.1/servers/${server.id}` },
    body: { server: reply },
  }
}

export const serverCreateRoutes = [route('POST /servers', common.policy.member('servers:create'), create)]
