import type { Drift } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { driftQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { fieldAt } from '../../plan/field-at.ts'
import { type DriftItem, gravestFirst, tally } from '../../state/drift.ts'
import { LockMark } from '../../state/marks.tsx'
import { AdoptButton, ProjectMenu } from '../../state/ProjectActions.tsx'
import { Card } from '../../ui/Card.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { ToneIcon } from '../../ui/Status.tsx'
import { count, nameOf } from '../../util/words.ts'
import { Loaded } from './Loaded.tsx'

const SHOWN = 3

function summaryOf({ kind, state, fields }: DriftItem): string {
  if (state === 'changed') return `Changed: ${fields.map(({ path }) => fieldAt(kind, path).label).join(', ')}`
  return state === 'missing' ? 'Deleted outside Sextant' : 'Could not be read'
}

export function DriftTile() {
  const query = useQuery(driftQuery(useScope().scope))
  return (
    <Card title="Drift" aside={<ProjectMenu small />}>
      <Loaded query={query} rows={1}>
        {(drift) =>
          query.isFetching && drift.checked === 0 ? <Skeleton rows={1} /> : <Summary {...drift} />
        }
      </Loaded>
    </Card>
  )
}

function Summary({ items, checked }: Drift) {
  const { scope } = useScope()
  if (checked === 0) {
    return (
      <div className="flex flex-wrap items-center justify-between gap-2 px-4 py-2">
        <p className="text-muted">
          Nothing is tracked yet. Adopt what is here to learn of changes made elsewhere.
        </p>
        <AdoptButton small />
      </div>
    )
  }
  if (items.length === 0) {
    return (
      <p className="flex gap-2.5 px-4 py-3">
        <ToneIcon tone="good" className="mt-0.5" />
        No drift in {count(checked, 'tracked resource')}.
      </p>
    )
  }
  return (
    <div className="flex gap-2.5 px-4 py-3">
      <ToneIcon tone="warning" className="mt-0.5" />
      <div className="grid min-w-0 grow items-start gap-x-4 gap-y-1 md:grid-cols-[10rem_minmax(0,1fr)]">
        <Link {...links.drift(scope)} className="font-medium text-warning hover:underline">
          {tally(items)}
        </Link>
        <ul className="space-y-1.5 wrap-anywhere">
          {gravestFirst(items)
            .slice(0, SHOWN)
            .map((item) => (
              <li key={`${item.kind}:${item.id}`}>
                <Link {...links.detail(scope, item.kind, item.id)} className="link mr-2 font-medium">
                  {nameOf(item.kind, item)}
                </Link>
                <LockMark kind={item.kind} id={item.id} className="mr-2 -ml-1" />{' '}
                <span className="text-muted">{summaryOf(item)}</span>
              </li>
            ))}
          {items.length > SHOWN && (
            <li>
              <Link {...links.drift(scope)} className="link text-muted">
                and {items.length - SHOWN} more
              </Link>
            </li>
          )}
        </ul>
      </div>
    </div>
  )
}
