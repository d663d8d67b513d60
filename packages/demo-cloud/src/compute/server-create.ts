import { randomBytes, randomUUID } from 'node:crypto'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { route, type Call } from '../frame/route.ts'
import { visibleImages } from '../image/images.ts'
import { ipAddress } from '../network/ip.ts'
import { defaultGroup } from '../network/security-groups.ts'
import * as common from './common.ts'
import { checkFlavorFits, findFlavor } from './flavors.ts'
import { checkKeyName } from './key-pairs.ts'
import type { NicRequest, Server } from './model.ts'
import { checkNic, defaultNics } from './nics.ts'
import { checkMetadataQuota, checkQuota } from './quotas.ts'
import { groupNamed } from './server-security-groups.ts'
import { beginTask } from './server-tasks.ts'
import { checkZone } from './zones.ts'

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

export const newPassword = (): string => randomBytes(9).toString('base64url')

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

function create(call: Call) {
  const { cloud, projectId, userId, now } = call
  const given = call.body(creation(call.version)).server
  const pinnedZone = given.availability_zone === undefined ? null : checkZone(given.availability_zone)
  if (!given.imageRef) fail(400, 'Missing imageRef attribute')
  const flavor = findFlavor(call, given.flavorRef, 400)
  const image =
    visibleImages(call).find(({ id }) => id === given.imageRef) ?? fail(400, 'Can not find requested image')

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
  checkFlavorFits(flavor, image)
  checkQuota(cloud, projectId, { instances: 1, cores: flavor.vcpus, ram: flavor.ram })

  const server: Server = {
    id: randomUUID(),
    projectId,
    userId,
    name: given.name,
    hostname: given.hostname ?? hostnameFor(given.name),
    // Before descriptions could be set, Nova copied the name into them.
    description: call.version >= 19 ? (given.description ?? null) : given.name,
    flavor,
    imageId: image.id,
    minDisk: flavor.disk,
    keyName: given.key_name ?? null,
    userData: given.user_data ?? null,
    configDrive: given.config_drive,
    accessIPv4: given.accessIPv4 ?? '',
    accessIPv6: given.accessIPv6 ?? '',
    metadata: given.metadata,
    tags: given.tags ?? [],
    pinnedZone,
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
  beginTask(call, server, 'create', 'scheduling')

  const reply = {
    id: server.id,
    links: common.links(call, `servers/${server.id}`),
    'OS-DCF:diskConfig': 'MANUAL',
    security_groups: groupNames,
    adminPass: given.adminPass ?? newPassword(),
  }
  return {
    status: 202,
    headers: { Location: `${call.root}/v2.1/servers/${server.id}` },
    body: { server: reply },
  }
}

export const serverCreateRoutes = [route('POST /servers', common.policy.member('servers:create'), create)]
