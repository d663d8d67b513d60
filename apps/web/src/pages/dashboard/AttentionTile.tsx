import { describeStatus, type Kind, kinds, type Row } from '@sextant/resources'
import { useQueries } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { problemOf } from '../../api/client.ts'
import { listQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { LockMark } from '../../state/marks.tsx'
import { Card } from '../../ui/Card.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { ToneIcon } from '../../ui/Status.tsx'
import { count, nameOf } from '../../util/words.ts'

const SHOWN = 3

/** Each search finds rows that need someone, and is also the link to the rest of them. */
const CHECKS: { kind: Kind; q: string; state: string }[] = [
  { kind: kinds.instance, q: 'status:ERROR', state: 'in error' },
  { kind: kinds.cluster, q: '_FAILED', state: 'failed' },
  { kind: kinds.cluster, q: 'healthStatus:UNHEALTHY', state: 'unhealthy' },
  { kind: kinds.stack, q: '_FAILED', state: 'failed' },
]

function reasonOf(row: Row, state: string): string {
  const failed = describeStatus(row.status ?? '').tone === 'bad'
  return (failed && row.statusReason) || `The cloud reports it as ${state}.`
}

export function AttentionTile() {
  const { scope, info } = useScope()
  const checks = CHECKS.filter(({ kind }) => !whyMissing(info, kind))
  const queries = useQueries({
    queries: checks.map(({ kind, q }) => listQuery(scope, kind.name, { q, limit: SHOWN })),
  })
  const results = checks.map((check, index) => {
    const { data, error } = queries[index] ?? {}
    return { ...check, list: data, doubt: error ? problemOf(error) : data?.stale }
  })
  const findings = results.flatMap(({ list, ...check }) => (list?.total ? [{ ...check, list }] : []))
  const doubts = new Map(results.flatMap(({ kind, doubt }) => (doubt ? [[kind.plural, doubt.detail]] : [])))
  const pending = results.some(({ list, doubt }) => !doubt && !list?.complete)

  return (
    <Card title="Needs attention">
      <div className="divide-y">
        {findings.map(({ kind, q, state, list }) => (
          <div key={kind.name + q} className="flex gap-2.5 px-4 py-3">
            <ToneIcon tone="bad" className="mt-0.5" />
            <div className="grid min-w-0 grow gap-x-4 gap-y-1 md:grid-cols-[10rem_minmax(0,1fr)]">
              <Link {...links.list(scope, kind.name, { q })} className="font-medium text-bad hover:underline">
                {count(list.total, kind.label, kind.plural)} {state}
              </Link>
              <ul className="space-y-1.5">
                {list.items.map((row) => (
                  <li key={row.id} className="line-clamp-3 wrap-anywhere">
                    <Link {...links.detail(scope, kind.name, row.id)} className="link mr-2 font-medium">
                      {nameOf(kind.name, row)}
                    </Link>
                    <LockMark kind={kind.name} id={row.id} className="mr-2 -ml-1" />{' '}
                    <span className="text-muted">{reasonOf(row, state)}</span>
                  </li>
                ))}
                {list.total > SHOWN && <li className="text-muted">and {list.total - SHOWN} more</li>}
              </ul>
            </div>
          </div>
        ))}
        {[...doubts].map(([plural, detail]) => (
          <p key={plural} className="flex gap-2.5 px-4 py-3 wrap-anywhere">
            <ToneIcon tone="warning" className="mt-0.5" />
            Could not check the {plural}. {detail}
          </p>
        ))}
        {pending && <Skeleton rows={1} />}
        {!pending && findings.length === 0 && doubts.size === 0 && (
          <p className="flex gap-2.5 px-4 py-3">
            <ToneIcon tone="good" className="mt-0.5" />
            Nothing has failed, and nothing is unhealthy.
          </p>
        )}
      </div>
    </Card>
  )
}
