import type { ChangeRequest, Kind } from '@sextant/resources'
import { useLocation } from '@tanstack/react-router'

import { call } from '../api/client.ts'
import { InUse } from '../forms/InUse.tsx'
import { useScope } from '../hooks/use-scope.ts'
import { Notice } from '../ui/Notice.tsx'
import { Planning } from './Planning.tsx'

interface Props {
  title: string
  kind: Kind
  ids: string[]
  /** What is done to each of them. */
  change: Pick<ChangeRequest, 'action' | 'options'>
}

/** The review of a change that needs no form. */
export function PlanPanel({ title, kind, ids, change }: Props) {
  const { scope } = useScope()
  const leftOut = useLocation({ select: ({ state }) => state.leftOut }) ?? []
  const changes = ids.map((id): ChangeRequest => ({ ...change, kind: kind.name, id }))
  const [id, ...more] = ids
  return (
    <Planning
      title={title}
      makePlan={async () => {
        const plan = await call('createPlan', scope, { body: { changes } })
        return { ...plan, warnings: [...leftOut, ...plan.warnings] }
      }}
      explain={(problem) => {
        if (problem.code !== 'inUse') return undefined
        if (kind.copyable && id && more.length === 0) return <InUse kind={kind} id={id} problem={problem} />
        return (
          <Notice tone="warning" announce="alert" title="Still in use">
            <p>{problem.detail}</p>
            <p className="text-muted">Nothing was changed. Detach or delete what uses it, then come back.</p>
          </Notice>
        )
      }}
    />
  )
}
