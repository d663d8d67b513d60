import type { Cloud } from '../cloud.ts'
import { schedule } from '../frame/clock.ts'
import { ApiError } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { releaseVolumes } from '../volume/attachments.ts'
import type { InstanceAction, Server, TaskState, VmState } from './model.ts'
import { plug, portsOf, unplug } from './nics.ts'
import { chooseHost, fitsAHost } from './scheduler.ts'

type Patch = Partial<Server>

export const UPLOAD_MS = 3000
const NO_HOST = 'No valid host was found. There are not enough hosts available.'

interface Task {
  /** How long it lasts at pace 1. */
  ms: number
  /** What the server becomes. Naming another task goes on to that one. */
  finish(server: Server, cloud: Cloud, now: number): Patch & { failed?: boolean }
}

const aborted = (server: Server, reason: string, now: number): Patch => ({
  vmState: 'error',
  fault: { message: `Build of instance ${server.id} aborted: ${reason}`, at: now },
})

const sabotaged = (server: Server) => server.metadata.lab_fail === 'true'

function unplugAll(cloud: Cloud, server: Server): Patch {
  for (const port of portsOf(cloud, server)) unplug(cloud, port)
  return { portIds: [] }
}

function abortBuild(server: Server, cloud: Cloud, reason: string, now: number): Patch {
  return { ...unplugAll(cloud, server), ...aborted(server, reason, now), host: null, build: undefined }
}

function connect(server: Server, cloud: Cloud, now: number): Patch {
  const { nics = [], groupIds = [] } = server.build ?? {}
  const portIds: string[] = []
  try {
    for (const nic of nics) portIds.push(plug(cloud, server, nic, groupIds, now).id)
  } catch (error) {
    if (!(error instanceof ApiError)) throw error
    return abortBuild({ ...server, portIds }, cloud, error.message, now)
  }
  return { taskState: 'spawning', portIds, build: undefined }
}

const endsAs = (vmState: VmState, ms: number): Task => ({ ms, finish: () => ({ vmState }) })

/** Takes it to another host, if any will do. */
function moved(
  server: Server,
  cloud: Cloud,
  then: Patch,
  otherwise: Patch = {},
): Patch & { failed?: boolean } {
  const host = chooseHost(cloud, server)
  return { move: undefined, ...(host ? { ...then, host } : { ...otherwise, failed: true }) }
}

const TASKS: Record<TaskState, Task> = {
  scheduling: {
    ms: 600,
    finish(server, cloud, now) {
      const host = chooseHost(cloud, server)
      return host
        ? { taskState: 'networking', host, forcedHosts: undefined }
        : { vmState: 'error', fault: { message: NO_HOST, at: now }, build: undefined }
    },
  },
  networking: { ms: 900, finish: connect },
  spawning: {
    ms: 2500,
    finish: (server, cloud, now) =>
      sabotaged(server)
        ? abortBuild(server, cloud, 'lab_fail is set', now)
        : { vmState: 'active', launchedAt: now },
  },
  'powering-off': endsAs('stopped', 1500),
  'powering-on': endsAs('active', 1500),
  rebooting: endsAs('active', 2500),
  rebooting_hard: endsAs('active', 2000),
  pausing: endsAs('paused', 600),
  unpausing: endsAs('active', 600),
  suspending: endsAs('suspended', 1200),
  resuming: endsAs('active', 1200),
  rescuing: endsAs('rescued', 2000),
  unrescuing: endsAs('active', 2000),
  image_uploading: { ms: UPLOAD_MS, finish: () => ({}) },
  shelving: { ms: 2000, finish: () => ({ vmState: 'shelved', taskState: 'shelving_offloading' }) },
  shelving_offloading: { ms: 1000, finish: () => ({ vmState: 'shelved_offloaded', host: null }) },
  unshelving: {
    ms: 600,
    finish(server, cloud) {
      const host = chooseHost(cloud, server)
      return host ? { taskState: 'spawning', host } : { failed: true }
    },
  },
  resize_prep: {
    ms: 1000,
    // With nowhere to go, the server carries on as it was, and only its history tells.
    finish(server, cloud) {
      const [onward, back] = [{ taskState: 'resize_migrating' }, { resize: undefined }] as const
      if (server.move) return moved(server, cloud, onward, back)
      return server.resize && fitsAHost(server.resize.to) ? onward : { ...back, failed: true }
    },
  },
  migrating: { ms: 3000, finish: (server, cloud) => moved(server, cloud, {}) },
  resize_migrating: {
    ms: 1500,
    finish: (server) => ({ taskState: 'resize_finish', flavor: server.resize?.to ?? server.flavor }),
  },
  resize_finish: { ms: 1000, finish: (_server, _cloud, now) => ({ vmState: 'resized', launchedAt: now }) },
  resize_confirming: {
    ms: 600,
    finish: ({ resize }) => ({ vmState: resize?.vmState ?? 'active', resize: undefined }),
  },
  resize_reverting: {
    ms: 1500,
    finish: ({ resize, flavor, host }) => ({
      host: resize?.host ?? host,
      vmState: resize?.vmState ?? 'active',
      flavor: resize?.from ?? flavor,
      resize: undefined,
    }),
  },
  rebuilding: {
    ms: 3000,
    finish(server, cloud, now) {
      if (server.move) {
        const vmState = server.vmState === 'stopped' ? 'stopped' : 'active'
        const stranded = { vmState: 'error', fault: { message: NO_HOST, at: now } } as const
        return moved(server, cloud, { vmState, launchedAt: now }, stranded)
      }
      if (sabotaged(server)) return aborted(server, 'lab_fail is set', now)
      // A stopped server boots once from its new disk, and is then stopped again.
      const taskState = server.vmState === 'stopped' ? 'powering-off' : null
      return { vmState: 'active', taskState, launchedAt: now }
    },
  },
  deleting: {
    ms: 1200,
    finish(server, cloud) {
      releaseVolumes(cloud, server.id)
      return {
        ...unplugAll(cloud, server),
        vmState: 'deleted',
        metadata: {},
        tags: [],
        userData: null,
        build: undefined,
      }
    },
  },
}

function withAction(call: Call, server: Server, action: string, finishedAt: number | null): InstanceAction[] {
  const { requestId, userId, projectId, now } = call
  return [
    ...server.actions,
    { action, requestId, userId, projectId, startedAt: now, finishedAt, failed: false },
  ]
}

/** Notes in the server's history something that takes no time. */
export function recordAction(call: Call, server: Server, action: string, patch: Patch = {}): Server {
  return call.cloud.servers.update(server.id, {
    ...patch,
    actions: withAction(call, server, action, call.now),
  })
}

export function beginTask(
  call: Call,
  server: Server,
  action: string,
  taskState: TaskState,
  patch: Patch = {},
): Server {
  schedule(call.cloud, 'server', server.id, call.now, TASKS[taskState].ms)
  const actions = withAction(call, server, action, null)
  return call.cloud.servers.put({ ...server, ...patch, taskState, actions, updatedAt: call.now })
}

export function advanceServer(cloud: Cloud, id: string, now: number): void {
  const server = cloud.servers.get(id)
  if (!server?.taskState) return
  const {
    taskState = null,
    failed: gaveUp = false,
    ...patch
  } = TASKS[server.taskState].finish(server, cloud, now)
  if (taskState) schedule(cloud, 'server', id, now, TASKS[taskState].ms)
  const failed = gaveUp || patch.vmState === 'error'
  const actions = server.actions.map((action) =>
    taskState || action.finishedAt !== null ? action : { ...action, finishedAt: now, failed },
  )
  cloud.servers.update(id, { ...patch, taskState, actions, updatedAt: now })
}
