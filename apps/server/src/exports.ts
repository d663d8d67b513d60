/** Joins what the engine gathers to the writers. */
import { createHash } from 'node:crypto'

import type { Context, Engine, Gathered, StoredPlan } from '@sextant/engine'
import { wordsOf, writeCode, writeCurl } from '@sextant/iac/export'
import {
  type CodeFormat,
  type ExportFormat,
  type ExportRequest,
  routes,
  type TextReply,
  urlOf,
} from '@sextant/resources'

/**
 * Applying a program proposes to delete what an earlier one of its name had. So a part of the project takes a name
 * that no other part has.
 */
function write({ scope, connection }: Context, format: ExportFormat, gathered: Gathered): TextReply {
  const { resources, targets, isWhole } = gathered
  const project = connection.token.project?.name ?? scope.projectId
  const members = resources.map(({ kind, id, name, inputs }) =>
    JSON.stringify([kind, id ?? (name || inputs)]),
  )
  const hash = createHash('sha256').update(members.toSorted().join()).digest('hex').slice(0, 8)
  const name = [wordsOf(project).join('-') || 'project', isWhole ? 'export' : hash].join('-')
  const notes = [
    `From the project ${project} in ${scope.region} of the cloud ${scope.cloud}.`,
    ...gathered.notes,
  ]
  return writeCode(format, { name, region: scope.region, resources, targets, notes })
}

export async function exportCode(engine: Engine, ctx: Context, request: ExportRequest): Promise<TextReply> {
  const gathered = await engine.exports.gather(ctx, request)
  if (gathered.resources.length === 0 && gathered.notes.length === 0 && !request.all && !request.resources)
    gathered.notes.push('Nothing is tracked. Adopt some resources, or export the untracked ones too.')
  return write(ctx, request.format, gathered)
}

/** `origin`: where the caller reaches Sextant. */
export async function showChanges(
  engine: Engine,
  ctx: Context,
  { format, origin }: { format: CodeFormat; origin: string },
  { request, call, changes: planned }: Pick<StoredPlan, 'request'> & Partial<StoredPlan>,
): Promise<TextReply> {
  if (format !== 'curl')
    return { text: write(ctx, format, await engine.exports.gatherChanges(ctx, request)).text }
  const text = writeCurl({
    sessionUrl: origin + urlOf(routes.signIn.path, ctx.scope),
    scopeUrl: origin + urlOf(routes.getScope.path, ctx.scope),
    path: call?.path ?? '/plans',
    body: call ? call.body : { changes: await engine.exports.masked(ctx, request) },
    confirm: planned?.filter(({ destructive }) => destructive).map(({ key }) => key),
  })
  return { text }
}
