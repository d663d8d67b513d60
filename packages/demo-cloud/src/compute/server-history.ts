import { fail } from '../frame/errors.ts'
import { linkedList, paginate } from '../frame/paging.ts'
import { ok, route, type Call } from '../frame/route.ts'
import { zoneless } from '../frame/time.ts'
import { findServer, policy } from './common.ts'
import type { InstanceAction, Server } from './model.ts'
import { hostIdOf } from './server-view.ts'

const PATH = '/servers/:id/os-instance-actions'

const serverWithHistory = (call: Call) => findServer(call, { deleted: call.version >= 21 })

const view = (call: Call, server: Server, action: InstanceAction) => ({
  action: action.action,
  instance_uuid: server.id,
  request_id: action.requestId,
  user_id: action.userId,
  project_id: action.projectId,
  start_time: zoneless(action.startedAt),
  message: action.failed ? 'Error' : null,
  ...(call.version >= 58 && { updated_at: zoneless(action.finishedAt ?? action.startedAt) }),
})

const event = (call: Call, server: Server, action: InstanceAction) => ({
  event:
    action.action === 'create' ? 'compute__do_build_and_run_instance' : `compute_${action.action}_instance`,
  start_time: zoneless(action.startedAt),
  finish_time: zoneless(action.finishedAt),
  result: action.finishedAt === null ? null : action.failed ? 'Error' : 'Success',
  ...(call.version >= 62 && { hostId: hostIdOf(server) }),
})

export const serverHistoryRoutes = [
  route(`GET ${PATH}`, policy.reader('os-instance-actions:list'), (call) => {
    const server = serverWithHistory(call)
    const rows = server.actions.map((action) => ({ ...action, id: action.requestId })).reverse()
    const page =
      call.version < 58
        ? { rows, next: undefined }
        : paginate(call, rows, { badMarker: (id) => fail(400, `Marker ${id} could not be found.`) })
    const { instanceActions, instanceActions_links } = linkedList('instanceActions', page, (action) =>
      view(call, server, action),
    )
    return ok({ instanceActions, links: instanceActions_links })
  }),
  route(`GET ${PATH}/:request`, policy.reader('os-instance-actions:show'), (call) => {
    const server = serverWithHistory(call)
    const action =
      server.actions.find(({ requestId }) => requestId === call.param('request')) ??
      fail(404, `Action ${call.param('request')} not found`)
    const events = call.isAdmin || call.version >= 51 ? [event(call, server, action)] : undefined
    return ok({ instanceAction: { ...view(call, server, action), events } })
  }),
]
