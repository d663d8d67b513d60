import type { Inputs } from '@sextant/resources'

import { defer } from './deferred.ts'
import type { ActionDraft, ActionPart, Driver, Live } from './driver.ts'
import { toSteps } from './planner/describe.ts'
import type { PlannedChange, Work } from './store.ts'

function changeOf({ kind, id, name, draft, last }: ActionPart, index: number): PlannedChange {
  const { downtime = false, losses = [], warnings = [], touches = [] } = draft
  return {
    key: String(index),
    action: 'update',
    kind,
    id,
    name,
    effect: 'inPlace',
    destructive: losses.length > 0,
    downtime,
    losses,
    warnings,
    fields: [],
    names: {},
    after: index === 0 ? [] : ['0'],
    touches,
    last,
  }
}

/** An action, in the shape of a plan: one change, and then those that follow from it. */
export function workOf(
  title: string,
  { kind }: Driver,
  live: Live,
  draft: ActionDraft,
  sets: Inputs = {},
): Work {
  const parts = [{ kind: kind.name, id: live.id, name: live.name, draft }, ...(draft.followedBy ?? [])]
  const track = Object.keys(sets).length > 0 ? defer({ inputs: sets, resolved: sets }) : undefined
  return {
    title,
    changes: parts.map((part, index) => ({ ...changeOf(part, index), ...(index === 0 && { track }) })),
    steps: parts.flatMap((part, index) => toSteps(String(index), part.draft.steps)),
    width: draft.width,
  }
}
