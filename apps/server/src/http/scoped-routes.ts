/** The routes inside one project and region. */
import {
  driverOf,
  type Engine,
  forDisplay,
  lookUp,
  openConsole,
  readActionLog,
  readClusterOverview,
  readConsoleLog,
  readOnlyReason,
  readParameterForm,
  readQuota,
  readStackEvents,
  readStackResources,
  readSupport,
  readUsage,
  Search,
} from '@sextant/engine'
import { scopedRoutes, SERVICES } from '@sextant/resources'
import { type Request, Router } from 'express'

import { exportActivity } from '../activity.ts'
import type { Sessions } from '../auth/sessions.ts'
import { exportList } from '../list-csv.ts'
import { planProgram } from '../programs.ts'
import { codeHandlers } from './code-routes.ts'
import { eventRouter } from './event-routes.ts'
import type { Admitted, Handlers, Routes } from './handlers.ts'
import { mount, paramsOf } from './mount.ts'
import { SharedReads } from './shared-reads.ts'
import { uploadImage } from './uploads.ts'

function handlersFor(engine: Engine): Handlers {
  const { inventory, operations, plans, resources, state } = engine
  const search = new Search(inventory)
  return {
    ...codeHandlers(engine),
    getScope: (_call, { ctx }) => ({
      project: ctx.connection.token.project ?? { id: ctx.scope.projectId, name: '' },
      region: ctx.scope.region,
      roles: ctx.connection.token.roles,
      readOnly: readOnlyReason(ctx),
      services: SERVICES.filter((service) => ctx.connection.has(service)),
    }),
    getQuota: (_call, { ctx }) => readQuota(forDisplay(ctx)),
    getUsage: ({ query }, { ctx }) => readUsage(ctx, query.period),
    getSupport: ({ params }, { ctx }) => readSupport(ctx, driverOf(params.kind).kind),
    lookUp: ({ params, query }, { ctx }) => lookUp(ctx, params.lookup, query),

    listResources: ({ params, query }, { viewer }) => inventory.list(viewer, params.kind, query),
    search: ({ query }, { viewer, ctx }) => search.find(viewer, ctx, query.q),
    exportList: ({ params, query }, { viewer }) => exportList(engine, viewer, params.kind, query),
    getResource: ({ params }, { ctx }) => resources.get(ctx, params.kind, params.id),
    peekResource: ({ params }, { viewer }) => ({ row: inventory.peek(viewer, params.kind, params.id) }),
    setProtection: ({ params, body }, { ctx }) =>
      resources.protect(ctx, params.kind, params.id, body.protected).then(() => body),
    previewAction: ({ params }, { ctx }) => resources.preview(ctx, params.kind, params.id, params.action),
    runAction: ({ params, body }, { ctx }) => resources.act(ctx, params.kind, params.id, params.action, body),
    issueKubeconfig: ({ params, body }, { ctx }) => resources.kubeconfig(ctx, params.id, body.csr),
    getClusterOverview: ({ params }, { ctx }) => readClusterOverview(forDisplay(ctx), params.id),
    getStackResources: ({ params }, { ctx }) => readStackResources(ctx, params.id),
    getStackEvents: ({ params }, { ctx }) => readStackEvents(ctx, params.id),
    readStackParameters: ({ body }, { ctx }) => readParameterForm(ctx, body),

    uploadImage: (call, admitted) => uploadImage(engine, call, admitted),
    putImage: (call, admitted) => uploadImage(engine, call, admitted),

    getConsoleLog: ({ params, query }, { ctx }) => readConsoleLog(ctx, params.id, query.lines),
    openConsole: ({ params }, { ctx }) => openConsole(ctx, params.id),
    getActionLog: ({ params }, { ctx }) => readActionLog(ctx, params.id),

    createPlan: ({ body }, { ctx }) => plans.create(ctx, body.changes),
    getPlan: ({ params }, { ctx }) => plans.get(ctx, params.id),
    applyPlan: ({ params, body }, { ctx }) => plans.apply(ctx, params.id, body.confirm ?? []),

    listTracked: (_call, { ctx }) => state.tracked(ctx),
    getDrift: ({ query }, { ctx }) => engine.drift(ctx, query),
    planAdoption: ({ body }, { ctx }) => state.adopt(ctx, body.kinds),
    planRestore: ({ body }, { ctx }) => state.restore(ctx, body.items),
    planAccept: ({ body }, { ctx }) => state.accept(ctx, body.items),
    planRevert: ({ params, body }, { ctx }) => state.revert(ctx, params.id, body.key),
    planProgram: ({ body }, { ctx }) => planProgram(engine, ctx, body),

    exportActivity: ({ query }, { ctx }) => exportActivity(engine, ctx, query),
    listOperations: ({ query }, { ctx }) => operations.list(ctx, query),
    getOperation: ({ params }, { ctx }) => operations.get(ctx, params.id),
    cancelOperation: ({ params }, { ctx }) => operations.cancel(ctx, params.id),
    resumeOperation: ({ params, body }, { ctx }) => operations.resume(ctx, params.id, body.choice),
  }
}

export function scopedRouter(engine: Engine, sessions: Sessions): Router {
  const admit = async (request: Request): Promise<Admitted> => {
    const { cloud, projectId, region } = paramsOf<Routes['getScope']>(request)
    const viewer = await sessions.viewer(request, { cloud, projectId, region })
    return { viewer, ctx: await viewer.context() }
  }
  const router = Router()
  const reads = new SharedReads(engine, handlersFor(engine))
  for (const name of Object.keys(scopedRoutes) as (keyof Routes)[])
    mount(router, scopedRoutes[name], admit, reads.handlerOf(name) as never)
  return router.use(eventRouter(engine, sessions, reads))
}
