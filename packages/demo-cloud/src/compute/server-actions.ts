import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import { anyToken, enforce, route, type Call } from '../frame/route.ts'
import type { Reply } from '../frame/service.ts'
import { fieldIf, findServer, flavorRef, diskConfig, policy, requireIdle } from './common.ts'
import { checkFlavorFits, findFlavor } from './flavors.ts'
import type { Server, TaskState, VmState } from './model.ts'
import { checkQuota } from './quotas.ts'
import { rebuild } from './server-rebuild.ts'
import { addSecurityGroup, removeSecurityGroup } from './server-security-groups.ts'
import { beginTask, recordAction } from './server-tasks.ts'
import { deleteServer } from './servers.ts'
import { checkZone } from './zones.ts'

/** Answers 202 unless it returns a reply of its own. */
type Action = (call: Call, server: Server) => Reply | void

const simple =
  (verb: string, from: VmState[], task: TaskState): Action =>
  (call, server) => {
    requireIdle(server, verb, from)
    beginTask(call, server, verb, task)
  }

function reboot(call: Call, server: Server): void {
  const type = z
    .string()
    .toUpperCase()
    .pipe(z.enum(['SOFT', 'HARD']))
  const soft = call.body(z.object({ reboot: z.strictObject({ type }) })).reboot.type === 'SOFT'
  requireIdle(server, 'reboot', soft ? ['active'] : ['active', 'stopped', 'paused', 'error'])
  beginTask(call, server, 'reboot', soft ? 'rebooting' : 'rebooting_hard')
}

function unshelve(call: Call, server: Server): void {
  const availability_zone = fieldIf(call.version >= 77, 'availability_zone', z.string().nullable())
  const zone = call.body(z.object({ unshelve: z.object({ availability_zone }).nullable() })).unshelve
    ?.availability_zone
  requireIdle(server, 'unshelve', ['shelved', 'shelved_offloaded'])
  const pinnedZone = zone === undefined ? server.pinnedZone : zone && checkZone(zone)
  beginTask(call, server, 'unshelve', 'unshelving', { pinnedZone })
}

function resize(call: Call, server: Server): void {
  const given = call.body(z.object({ resize: z.strictObject({ flavorRef, ...diskConfig }) })).resize
  requireIdle(server, 'resize', ['active', 'stopped'])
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
  requireIdle(server, 'confirmResize', ['resized'])
  beginTask(call, server, 'confirmResize', 'resize_confirming')
  return { status: 204 }
}

function changePassword(call: Call, server: Server): void {
  call.body(z.object({ changePassword: z.strictObject({ adminPass: z.string() }) }))
  requireIdle(server, 'changePassword', ['active'])
  recordAction(call, server, 'changePassword', { updatedAt: call.now })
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
  ['shelve', ['os-shelve:shelve', simple('shelve', ['active', 'stopped', 'paused'], 'shelving')]],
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
    const [rule, action] = ACTIONS.get(name) ?? fail(400, `There is no such action: ${name}`)
    const server = findServer(call)
    enforce(call, policy.member(rule))
    return action(call, server) ?? { status: 202 }
  }),
]
