import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { clusterOverviewQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import type { Subject } from '../pages/detail/extras/Extras.tsx'
import { Labels, Notices, Properties } from '../pages/detail/Facts.tsx'
import { propertiesOf } from '../pages/detail/properties.ts'
import { PropertyRow } from '../pages/detail/PropertyRow.tsx'
import { LockMark } from '../state/marks.tsx'
import { Card } from '../ui/Card.tsx'
import { Notice } from '../ui/Notice.tsx'
import { NodeGroups } from './NodeGroups.tsx'
import { textsOf } from './texts.ts'
import { Vitals } from './Vitals.tsx'

export function ClusterDashboard(subject: Subject) {
  const { kind, resource } = subject
  const { scope } = useScope()
  const query = useQuery(clusterOverviewQuery(scope, resource.id))
  const { inputs, outputs } = propertiesOf(kind, resource)
  const stack = query.data?.stack
  const faults = Object.entries(textsOf(resource.outputs.faults)).filter(
    ([, fault]) => !resource.statusReason?.includes(fault),
  )
  return (
    <>
      <Notices {...subject} />
      {faults.length > 0 && (
        <Notice tone="bad" title="Faults">
          {faults.map(([part, fault]) => (
            <p key={part}>
              <span className="font-medium">{part}:</span> {fault}
            </p>
          ))}
        </Notice>
      )}
      {query.data?.gaps.map((gap) => (
        <Notice key={gap} tone="warning">
          {gap}
        </Notice>
      ))}
      <Vitals cluster={resource} overview={query} />
      <NodeGroups cluster={resource} overview={query} />
      <div className="grid auto-cols-fr gap-4 xl:grid-flow-col">
        <Card title="Configuration">
          <dl className="px-4 py-2">
            <Properties {...subject} properties={[...inputs, ...outputs]} />
            {stack && (
              <PropertyRow label="Heat stack">
                <Link {...links.detail(scope, 'stack', stack.id)} className="link">
                  {stack.name}
                </Link>
                <LockMark kind="stack" id={stack.id} className="ml-1" />
              </PropertyRow>
            )}
          </dl>
        </Card>
        <Labels {...subject} />
      </div>
    </>
  )
}
