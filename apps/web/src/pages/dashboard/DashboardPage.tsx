import { kinds } from '@sextant/resources'
import { lazy, Suspense, useDeferredValue } from 'react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { useScope } from '../../hooks/use-scope.ts'
import { useTitle } from '../../hooks/use-title.ts'
import { Card } from '../../ui/Card.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { PageHeader } from '../PageHeader.tsx'
import { ActivityTile } from './ActivityTile.tsx'
import { AttentionTile } from './AttentionTile.tsx'
import { ClustersTile } from './ClustersTile.tsx'
import { InstancesTile } from './InstancesTile.tsx'
import { QuotaTile } from './QuotaTile.tsx'
import { UsageTile } from './UsageTile.tsx'

const DriftTile = lazy(async () => ({ default: (await import('./DriftTile.tsx')).DriftTile }))

export function DashboardPage() {
  const { info } = useScope()
  useTitle(`Dashboard · ${info.project.name}`)
  // The tiles below the first screen follow once that has been drawn.
  const hasRest = useDeferredValue(true, false)
  return (
    <>
      <PageHeader title="Dashboard">
        <CreateButton kind={kinds.cluster} />
        <CreateButton kind={kinds.instance} variant="primary" />
      </PageHeader>
      <AttentionTile />
      <div id="quota" className="scroll-mt-16">
        <QuotaTile />
      </div>
      <InstancesTile />
      {hasRest && <Rest />}
    </>
  )
}

function Rest() {
  return (
    <>
      <UsageTile />
      <div className="grid gap-4 lg:grid-cols-2">
        <ClustersTile />
        <ActivityTile />
      </div>
      <Suspense
        fallback={
          <Card title="Drift">
            <Skeleton rows={1} />
          </Card>
        }
      >
        <DriftTile />
      </Suspense>
    </>
  )
}
