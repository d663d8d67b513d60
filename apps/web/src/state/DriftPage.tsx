import { capitalize, type Drift } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link, useNavigate } from '@tanstack/react-router'
import { Bookmark, CircleCheck, RefreshCw } from 'lucide-react'
import { useState } from 'react'

import { driftQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useTitle } from '../hooks/use-title.ts'
import { ALL, links } from '../links.ts'
import { PageHeader } from '../pages/PageHeader.tsx'
import { Badge } from '../ui/Badge.tsx'
import { Button } from '../ui/Button.tsx'
import { Empty } from '../ui/Empty.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { Time } from '../ui/Time.tsx'
import { count, labelOf, nameOf } from '../util/words.ts'
import { type DriftItem, gravestFirst, STATES, tally, whyNoRemedy } from './drift.ts'
import { DriftCard } from './DriftCard.tsx'
import { LockMark } from './marks.tsx'
import { AdoptButton, ProjectMenu } from './ProjectActions.tsx'

const AT_A_TIME = 50

export function DriftPage() {
  const { scope, info } = useScope()
  useTitle(`Drift · ${info.project.name}`)
  const query = useQuery({ ...driftQuery(scope), staleTime: 0 })
  // The first check after adopting can be long, and “Nothing is tracked” would be untrue all that while.
  const drift = query.isFetching && !query.data?.checked ? undefined : query.data
  const checked = drift && (
    <span className="text-muted">
      Checked <Time value={new Date(query.dataUpdatedAt).toISOString()} />
    </span>
  )
  return (
    <>
      <PageHeader title="Drift" beside={checked}>
        <Button busy={query.isFetching} onClick={() => void query.refetch()}>
          <RefreshCw className="size-3.5" />
          {query.isFetching ? 'Checking…' : 'Check again'}
        </Button>
        <ProjectMenu />
      </PageHeader>
      {query.isError && <QueryProblem query={query} />}
      {!drift && query.isFetching && <Skeleton rows={6} />}
      {drift && (drift.items.length > 0 ? <Findings {...drift} /> : <NoDrift {...drift} />)}
    </>
  )
}

function NoDrift({ checked }: Drift) {
  return (
    <div className="rounded-lg border">
      {checked === 0 ? (
        <Empty icon={Bookmark} title="Nothing is tracked yet" action={<AdoptButton />}>
          Adopt what is in this project, and this page shows whatever is later changed or deleted outside
          Sextant. Adopting changes nothing in the cloud.
        </Empty>
      ) : (
        <Empty icon={CircleCheck} title="No drift" action={<AdoptButton small />}>
          Sextant compared {count(checked, 'tracked resource')} with the cloud, and found no difference. What
          other tools made is compared once you adopt it.
        </Empty>
      )}
    </div>
  )
}

function Findings({ items, checked }: Drift) {
  const { info } = useScope()
  const navigate = useNavigate()
  const [shown, setShown] = useState(AT_A_TIME)
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div>
          <output className="font-medium">
            {tally(items)}, of {checked.toLocaleString('en')} tracked
          </output>
          <p className="text-muted">Each difference leads from what is tracked to what the cloud has now.</p>
        </div>
        <div className="flex gap-2">
          {(['restore', 'accept'] as const).map((remedy) => {
            const reasons = items.map((item) => whyNoRemedy(info, remedy, item))
            return (
              <Button
                key={remedy}
                disabled={reasons.every(Boolean) ? reasons[0] : undefined}
                onClick={() => void navigate(links.panel({ [remedy]: ALL }))}
              >
                {capitalize(remedy)} all
              </Button>
            )
          })}
        </div>
      </div>
      {gravestFirst(items)
        .slice(0, shown)
        .map((item) => (
          <DriftCard key={`${item.kind}:${item.id}`} item={item} title={<Title item={item} />} />
        ))}
      {items.length > shown && <Button onClick={() => setShown(shown + AT_A_TIME)}>Show more</Button>}
    </>
  )
}

function Title({ item }: { item: DriftItem }) {
  const { scope } = useScope()
  const { label, tone } = STATES[item.state]
  return (
    <>
      <span className="text-muted">{capitalize(labelOf(item.kind))}</span>{' '}
      <Link {...links.detail(scope, item.kind, item.id)} className="link font-medium">
        {nameOf(item.kind, item)}
      </Link>
      <LockMark kind={item.kind} id={item.id} /> <Badge tone={tone}>{label}</Badge>
    </>
  )
}
