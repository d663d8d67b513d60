import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { anyToken, enforce, ok, route, type Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { visibleImages } from '../image/images.ts'
import { bootVolumeOf } from '../volume/attachments.ts'
import { fieldIf, findServer, flavorRef, diskConfig, policy, requireIdle } from './common.ts'
import { checkFlavorFits, findFlavor } from './flavors.ts'
import type { Server, TaskState, VmState } from './model.ts'
import { checkQuota } from './quotas.ts'
import { consoleOutput, vncConsole } from './server-console.ts'
import { ADMIN_ACTIONS } from './server-moves.ts'
import { newPassword } from './server-password.ts'
import { rebuild } from './server-rebuild.ts'
import { addSecurityGroup, removeSecurityGroup } from './server-security-groups.ts'
import { createImage } from './server-snapshot.ts'
import { beginTask, recordAction } from './server-tasks.ts'
import { deleteServer } from './servers.ts'
import { checkZone } from './zones.ts'

/** Answers 202 unless it returns a reply of its own. */
type Action = (call: Call, server: Server) => Reply | void

const simple =
  (verb: string, from: VmState[], task: TaskState): Action =>
  (call, server) => {
    requireIdle(call, server, verb, from)
    beginTask(call, server, verb, task)
  }

function reboot(call: Call, server: Server): void {
  const type = z
    .string()
    .toUpperCase()
    .pipe(z.enum(['SOFT', 'HARD']))
  const soft = call.body(z.object({ reboot: z.strictObject({ type }) })).reboot.type === 'SOFT'
  // A hard reboot may cut short one that hangs.
  const taskState = !soft && server.taskState?.startsWith('rebooting') ? null : server.taskState
  requireIdle(
    call,
    { ...server, taskState },
    'reboot',
    soft ? ['active'] : ['active', 'stopped', 'paused', 'suspended', 'error'],
  )
  beginTask(call, server, 'reboot', soft ? 'rebooting' : 'rebooting_hard')
}

function unshelve(call: Call, server: Server): void {
  const availability_zone = fieldIf(call.version >= 77, 'availability_zone', z.string().nullable())
  const zone = call.body(z.object({ unshelve: z.object({ availability_zone }).nullable() })).unshelve
    ?.availability_zone
  requireIdle(call, server, 'unshelve', ['shelved', 'shelved_offloaded'])
  const pinnedZone = zone === undefined ? server.pinnedZone : zone && checkZone(zone)
  beginTask(call, server, 'unshelve', 'unshelving', { pinnedZone })
}

function resize(call: Call, server: Server): void {
  const given = call.body(z.object({ resize: z.strictObject({ flavorRef, ...diskConfig }) })).resize
  requireIdle(call, server, 'resize', ['active', 'stopped'])
  const [from, to] = [server.flavor, findFlavor(call, given.flavorRef, 400)]
  if (to.id === from.id) fail(400, 'When resizing, instances must change flavor!')
  checkFlavorFits(to, {
    min_disk: server.minDisk,
    min_ram: call.cloud.images.get(server.imageId)?.min_ram ?? 0,
  })
  checkQuota(call.cloud, server.projectId, {
    instances: 0,
    cores: to.vcpus - from.vcpus,
    ram: to.ram - from.ram,
  })
  beginTask(call, server, 'resize', 'resize_prep', { resize: { from, to, vmState: server.vmState } })
}

function confirmResize(call: Call, server: Server): Reply {
  if (server.taskState === 'resize_confirming') fail(400, 'Instance has not been resized.')
  requireIdle(call, server, 'confirmResize', ['resized'])
  beginTask(call, server, 'confirmResize', 'resize_confirming')
  return { status: 204 }
}

function changePassword(call: Call, server: Server): void {
  call.body(z.object({ changePassword: z.strictObject({ adminPass: z.string() }) }))
  requireIdle(call, server, 'changePassword', ['active'])
  recordAction(call, server, 'changePassword', { updatedAt: call.now })
}

function lock(call: Call, server: Server): void {
  const body = z.object({
    lock: z.strictObject({ locked_reason: z.string().min(1).max(255).optional() }).nullable(),
  })
  const reason = (call.version >= 73 && call.body(body).lock?.locked_reason) || null
  const by = server.projectId === call.projectId ? 'owner' : 'admin'
  if (!server.lock || by === 'admin')
    recordAction(call, server, 'lock', { lock: { by, reason }, updatedAt: call.now })
}

function unlock(call: Call, server: Server): void {
  if (server.lock?.by === 'admin') enforce(call, policy.admin('os-lock-server:unlock:unlock_override'))
  recordAction(call, server, 'unlock', { lock: undefined, updatedAt: call.now })
}

function rescue(call: Call, server: Server): Reply {
  const fields = z.strictObject({ adminPass: z.string().optional(), rescue_image_ref: z.guid().optional() })
  const given = call.body(z.object({ rescue: fields.nullable() })).rescue
  requireIdle(call, server, 'rescue', ['active', 'stopped', 'error'])
  if (given?.rescue_image_ref && !visibleImages(call).some(({ id }) => id === given.rescue_image_ref)) {
    fail(400, `Requested rescue image '${given.rescue_image_ref}' is not supported`)
  }
  if (call.version < 87 && bootVolumeOf(call.cloud, server.id)) {
    fail(400, `Instance ${server.id} cannot be rescued: Cannot rescue a volume-backed instance`)
  }
  beginTask(call, server, 'rescue', 'rescuing')
  return ok({ adminPass: given?.adminPass ?? newPassword() })
}

/** Some actions revive a server in ERROR, but not one whose build failed. */
function launchedOnly(verb: string, action: Action): Action {
  return (call, server) => {
    if (server.vmState === 'error' && server.launchedAt === null) {
      fail(409, `Instance ${server.id} is in an invalid state for '${verb}'`)
    }
    return action(call, server)
  }
}

const ACTIONS = new Map<string, [rule: string, action: Action]>([
  ['os-start', ['servers:start', simple('start', ['stopped'], 'powering-on')]],
  ['os-stop', ['servers:stop', launchedOnly('stop', simple('stop', ['active', 'error'], 'powering-off'))]],
  ['reboot', ['servers:reboot', launchedOnly('reboot', reboot)]],
  ['pause', ['os-pause-server:pause', simple('pause', ['active'], 'pausing')]],
  ['unpause', ['os-pause-server:unpause', simple('unpause', ['paused'], 'unpausing')]],
  ['suspend', ['os-suspend-server:suspend', simple('suspend', ['active'], 'suspending')]],
  ['resume', ['os-suspend-server:resume', simple('resume', ['suspended'], 'resuming')]],
  ['lock', ['os-lock-server:lock', lock]],
  ['unlock', ['os-lock-server:unlock', unlock]],
  ['rescue', ['os-rescue', launchedOnly('rescue', rescue)]],
  ['unrescue', ['os-unrescue', simple('unrescue', ['rescued'], 'unrescuing')]],
  ['createImage', ['servers:create_image', createImage]],
  ['os-getConsoleOutput', ['os-console-output', consoleOutput]],
  ['os-getVNCConsole', ['os-remote-consoles', vncConsole]],
  [
    'shelve',
    ['os-shelve:shelve', simple('shelve', ['active', 'stopped', 'paused', 'suspended'], 'shelving')],
  ],
  ['unshelve', ['os-shelve:unshelve', unshelve]],
  ['resize', ['servers:resize', resize]],
  ['confirmResize', ['servers:confirm_resize', confirmResize]],
  ['revertResize', ['servers:revert_resize', simple('revertResize', ['resized'], 'resize_reverting')]],
  ['rebuild', ['servers:rebuild', launchedOnly('rebuild', rebuild)]],
  ['changePassword', ['os-admin-password', changePassword]],
  ['addSecurityGroup', ['os-security-groups:add', addSecurityGroup]],
  ['removeSecurityGroup', ['os-security-groups:remove', removeSecurityGroup]],
  ['forceDelete', ['os-deferred-delete:force', deleteServer]],
])

export const serverActionRoutes = [
  route('POST /servers/:id/action', anyToken, (call) => {
    const [name = '', ...others] = Object.keys(call.body(z.record(z.string(), z.unknown())))
    if (others.length > 0) fail(400, 'Malformed request body')
    const [rule, action] =
      ACTIONS.get(name) ?? ADMIN_ACTIONS.get(name) ?? fail(400, `There is no such action: ${name}`)
    const server = findServer(call)
    enforce(call, ADMIN_ACTIONS.has(name) ? policy.admin(rule) : policy.member(rule))
    return action(call, server) ?? { status: 202 }
  }),
]
