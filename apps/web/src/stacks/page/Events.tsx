import { capitalize, describeStatus, type StackEvents } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'

import { stackQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import type { Subject } from '../../pages/detail/extras/Extras.tsx'
import { Button } from '../../ui/Button.tsx'
import { Card } from '../../ui/Card.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { TONES } from '../../ui/Status.tsx'
import { cx } from '../../util/cx.ts'
import { ResourcePath } from '../../values/ResourcePath.tsx'

const AT_FIRST = 100

// Events are seconds apart, which “2 hours ago” would not tell.
const clock = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
})

export function Events({ resource }: Subject) {
  const query = useQuery(stackQuery('getStackEvents', useScope().scope, resource.id))
  const [limit, setLimit] = useState(AT_FIRST)
  const events = query.data?.items ?? []
  return (
    <>
      {query.isError && <QueryProblem query={query} />}
      <Card title="Events" aside={<span className="text-muted">Newest first</span>}>
        {query.isPending && <Skeleton rows={5} />}
        {query.isSuccess && events.length === 0 && <p className="p-4 text-muted">Heat has recorded none.</p>}
        <ol className="divide-y">
          {events.slice(0, limit).map((event) => (
            <Event key={event.id} event={event} stack={resource.name} />
          ))}
        </ol>
        {events.length > limit && (
          <div className="border-t p-3">
            <Button size="small" onClick={() => setLimit(Infinity)}>
              Show older
            </Button>
          </div>
        )}
      </Card>
    </>
  )
}

function Event({
  event: { at, path, status, reason },
  stack,
}: {
  event: StackEvents['items'][number]
  stack: string
}) {
  const { tone } = describeStatus(status)
  const { icon: Icon, text } = TONES[tone]
  return (
    <li
      className={cx(
        'grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 py-2 md:grid-cols-[11rem_minmax(0,1fr)_auto]',
        tone === 'bad' ? 'bg-bad-tint' : path.length === 0 && 'bg-sunken',
      )}
    >
      <span className={cx('flex gap-1.5', tone === 'bad' && 'font-medium text-bad')}>
        <Icon className={cx('mt-0.75 size-3.5', text)} />
        {capitalize(status.toLowerCase().replaceAll('_', ' '))}{' '}
      </span>
      <p className="wrap-anywhere max-md:order-last max-md:col-span-2 max-md:pl-5">
        {path.length > 0 ? <ResourcePath path={path} /> : <span className="font-medium">Stack {stack}</span>}{' '}
        {reason && <span className={cx('ml-2', tone !== 'bad' && 'text-muted')}>{reason} </span>}
      </p>
      {at && (
        <time dateTime={at} title={at} className="text-muted tabular-nums">
          {clock.format(new Date(at))}
        </time>
      )}
    </li>
  )
}
