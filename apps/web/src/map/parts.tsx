import { describeStatus, type KindName, kinds, type Row } from '@sextant/resources'
import { Link } from '@tanstack/react-router'
import { createElement, type ReactNode, useState } from 'react'

import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { LockMark } from '../state/marks.tsx'
import { Button } from '../ui/Button.tsx'
import { iconOf } from '../ui/kind-icon.ts'
import { Status } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import { nameOf } from '../util/words.ts'

interface Props {
  kind: KindName
  row: Row
  /** What it stands beside. Beside `db`, the volume `db-data` is just `data`. */
  beside?: Row
}

/** A resource's icon, its name as the way to its page, and its lock. */
export function Name({ kind, row, beside, className }: Props & { className?: string }) {
  const { scope } = useScope()
  const name = nameOf(kind, row)
  const short =
    (beside && name.startsWith(`${beside.name}-`) && name.slice(beside.name.length + 1)) || undefined
  return (
    <span className={cx('flex min-w-0 items-center gap-1.5', className)}>
      {createElement(iconOf(kinds[kind]), { className: 'size-3.5! text-muted' })}
      <Link
        {...links.detail(scope, kind, row.id)}
        title={name}
        aria-label={short && name}
        aria-description={kinds[kind].label}
        className="line-clamp-3 min-w-6 rounded-xs py-0.5 leading-5 wrap-anywhere hover:text-accent hover:underline"
      >
        {short ?? name}
      </Link>
      <LockMark kind={kind} id={row.id} />
    </span>
  )
}

/** A cluster can be ready and still unhealthy, which is the greater news. */
function statusOf({ status, healthStatus }: Row): string | null {
  return healthStatus === 'UNHEALTHY' && describeStatus(status ?? '').tone === 'good' ? healthStatus : status
}

export function RowStatus({ row }: { row: Row }) {
  const status = statusOf(row)
  return (
    status && (
      <span className="shrink-0 text-xs leading-5 text-ink">
        <Status status={status} task={row.task} />
      </span>
    )
  )
}

/** A volume or an address. It tells its status only when that is news. */
export function Chip({ kind, row, beside, children }: Props & { children?: ReactNode }) {
  const isNews = describeStatus(statusOf(row) ?? '').tone !== 'good'
  return (
    <li
      className={cx(
        'flex max-w-full items-center gap-1.5 rounded-md px-1.5 text-xs tabular-nums',
        kind === 'floatingIp' ? 'bg-accent-tint text-accent' : 'bg-hover',
      )}
    >
      <Name kind={kind} row={row} beside={beside} />
      {typeof row.size === 'number' && <span className="shrink-0 text-muted">{row.size} GiB</span>}
      {children}
      {isNews && <RowStatus row={row} />}
    </li>
  )
}

/** The first of many list items, and a button for more. So the page stays small whatever the project holds. */
export function Some<Item>({
  items,
  first,
  children,
}: {
  items: Item[]
  first: number
  children: (item: Item) => ReactNode
}) {
  const [shown, setShown] = useState(first)
  const left = items.length - shown
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > first && (
        <li className="col-span-full">
          <Button
            variant="quiet"
            size="small"
            className="text-xs"
            onClick={() => setShown(left > 0 ? shown + Math.max(first, 96) : first)}
          >
            {left > 0 ? `Show more (${left.toLocaleString('en')} left)` : 'Show fewer'}
          </Button>
        </li>
      )}
    </>
  )
}
