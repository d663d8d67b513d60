import { capitalize, describeStatus, type Kind, type ResourceList, type Tone } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { listQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { LockMark } from '../../state/marks.tsx'
import { Card } from '../../ui/Card.tsx'
import { Status, TONES } from '../../ui/Status.tsx'
import { Time } from '../../ui/Time.tsx'
import { nameOf } from '../../util/words.ts'
import { Loaded } from './Loaded.tsx'

/** How many there are in each status, and the newest by name. */
export function KindTile({ kind }: { kind: Kind }) {
  const { scope, info } = useScope()
  const missing = whyMissing(info, kind)
  const query = useQuery({
    ...listQuery(scope, kind.name, { sort: '-createdAt', limit: 5 }),
    enabled: !missing,
  })
  const all = query.data && query.data.total > 0 && (
    <Link {...links.list(scope, kind.name)} className="py-1 text-accent hover:underline">
      View all {query.data.total.toLocaleString('en')}
      {!query.data.complete && '+'}
    </Link>
  )
  return (
    <Card title={capitalize(kind.plural)} aside={all}>
      {missing ? (
        <p className="p-4 text-muted">{missing}</p>
      ) : (
        <Loaded query={query} rows={6}>
          {(list) =>
            list.total > 0 ? (
              <>
                <Statuses kind={kind} list={list} />
                <Newest kind={kind} list={list} />
              </>
            ) : (
              <div className="flex flex-col items-center gap-4 px-6 py-10 text-center">
                <p className="text-muted">{kind.summary}</p>
                <CreateButton kind={kind} label={`${kind.verb ?? 'Create'} the first one`} />
              </div>
            )
          }
        </Loaded>
      )}
    </Card>
  )
}

/** Statuses that read alike, such as Magnum's two ways to be ready, count as one and are searched by that word. */
function tally({ statuses }: ResourceList) {
  const byLabel = new Map<string, { status: string; amount: number; label: string; tone: Tone }>()
  for (const [status, amount] of Object.entries(statuses)) {
    const { label, tone } = describeStatus(status)
    const same = byLabel.get(label)
    byLabel.set(label, {
      label,
      tone,
      status: same ? `"${label}"` : status,
      amount: amount + (same?.amount ?? 0),
    })
  }
  return [...byLabel.values()].sort((a, b) => b.amount - a.amount)
}

function Statuses({ kind, list }: { kind: Kind; list: ResourceList }) {
  const { scope } = useScope()
  const statuses = tally(list)
  return (
    <div className="px-4 pt-4 pb-2.5">
      <div aria-hidden className="mb-2 flex h-1.5 gap-0.5">
        {statuses.map(({ status, amount, tone }) => (
          <div
            key={status}
            className={`min-w-1 rounded-full ${TONES[tone].fill}`}
            style={{ flexGrow: amount }}
          />
        ))}
      </div>
      <ul aria-label="By status" className="flex flex-wrap gap-x-4">
        {statuses.map(({ status, amount, label, tone }) => (
          <li key={status}>
            <Link
              {...links.list(scope, kind.name, { q: `status:${status}` })}
              className="flex h-6 items-center gap-1.5 text-muted hover:text-ink"
            >
              <span className={`size-2 rounded-full ${TONES[tone].fill}`} />
              <span className="font-medium text-ink tabular-nums">{amount.toLocaleString('en')}</span> {label}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  )
}

function Newest({ kind, list }: { kind: Kind; list: ResourceList }) {
  const { scope } = useScope()
  return (
    <ul aria-label="Newest">
      {list.items.map((row) => (
        <li key={row.id} className="flex h-9 items-center gap-4 border-t px-4">
          <Link
            {...links.detail(scope, kind.name, row.id)}
            className="truncate py-1 font-medium hover:text-accent"
          >
            {nameOf(kind.name, row)}
          </Link>
          <LockMark kind={kind.name} id={row.id} className="-ml-2.5" />
          <span className="ml-auto min-w-24 shrink-0">{row.status && <Status status={row.status} />}</span>
          <span className="w-24 shrink-0 text-right text-muted max-xl:hidden">
            {typeof row.createdAt === 'string' && <Time value={row.createdAt} />}
          </span>
        </li>
      ))}
    </ul>
  )
}
