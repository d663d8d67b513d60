import { describeStatus, filterOf, kinds, type ResourceList, TILE_ROWS, type Tone } from '@sextant/resources'
import { Link } from '@tanstack/react-router'

import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { Card } from '../../ui/Card.tsx'
import { Meter } from '../../ui/Meter.tsx'
import { WordSkeleton } from '../../ui/Skeleton.tsx'
import { Status } from '../../ui/Status.tsx'
import { Column, Columns } from './Columns.tsx'
import { NamedRow, NoneYet, ViewAll } from './kind-parts.tsx'
import { Loaded } from './Loaded.tsx'
import { useSummary } from './use-summary.ts'

const kind = kinds.instance

interface Share {
  label: string
  count: number
  tone: Tone
  q: string
}

/** Statuses that read alike, such as Nova's two ways to be shelved, count as one. */
function byStatus({ statuses }: ResourceList): Share[] {
  const shares = new Map<string, Share>()
  for (const [status, count] of Object.entries(statuses)) {
    const { label, tone } = describeStatus(status)
    const same = shares.get(label)
    const q = same ? `${same.q},${status}` : filterOf('status', status)
    shares.set(label, { label, tone, q, count: count + (same?.count ?? 0) })
  }
  return [...shares.values()].sort((a, b) => b.count - a.count)
}

const byFacet =
  (field: string) =>
  ({ facets }: ResourceList): Share[] =>
    facets?.[field]?.map(({ value, count }) => ({
      label: value,
      count,
      tone: 'busy',
      q: filterOf(field, value),
    })) ?? []

const BREAKDOWNS = { 'By status': byStatus, 'By zone': byFacet('zone'), 'By flavor': byFacet('flavor') }

/** The commonest, and then whatever they leave out. */
function withRest(shares: Share[], total: number): Share[] {
  if (shares.length <= TILE_ROWS) return shares
  const first = shares.slice(0, TILE_ROWS - 1)
  const count = first.reduce((rest, each) => rest - each.count, total)
  return [...first, { label: 'Others', count, tone: 'idle', q: first.map(({ q }) => `-${q}`).join(' ') }]
}

export function InstancesTile() {
  const query = useSummary('instance')
  return (
    <Card title="Instances" aside={<ViewAll kind={kind} list={query.data} />}>
      <Loaded query={query} placeholder={<Breakdowns />}>
        {(list) => (list.total > 0 ? <Breakdowns list={list} /> : <NoneYet kind={kind} />)}
      </Loaded>
    </Card>
  )
}

function Breakdowns({ list }: { list?: ResourceList }) {
  const { scope } = useScope()
  const loading = !list && (
    <li>
      <WordSkeleton />
    </li>
  )
  return (
    <Columns>
      {Object.entries(BREAKDOWNS).map(([title, sharesOf]) => (
        <Column key={title} title={title}>
          <ul aria-label={title} className="sm:h-35">
            {loading}
            {list &&
              withRest(sharesOf(list), list.total).map(({ label, count, tone, q }) => (
                <li key={q}>
                  <Link
                    {...links.list(scope, kind.name, { q })}
                    className="-mx-2 grid h-7 grid-cols-[minmax(0,1fr)_3.5rem_3rem] items-center gap-2 rounded-md px-2 hover:bg-sunken"
                  >
                    <span className="truncate text-muted" title={label}>
                      {label}
                    </span>{' '}
                    <Meter share={Math.max(count / list.total, 0.04)} tone={tone} />
                    <span className="text-right font-medium tabular-nums">{count.toLocaleString('en')}</span>
                  </Link>
                </li>
              ))}
          </ul>
        </Column>
      ))}
      <Column title="Newest">
        <ul aria-label="Newest" className="sm:h-35">
          {loading}
          {list?.items.map((row) => (
            <li key={row.id} className="flex h-7 items-center gap-1.5">
              <NamedRow kind={kind} row={row}>
                {row.status && <Status status={row.status} />}
              </NamedRow>
            </li>
          ))}
        </ul>
      </Column>
    </Columns>
  )
}
