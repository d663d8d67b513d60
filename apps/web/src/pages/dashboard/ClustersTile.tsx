import { kinds } from '@sextant/resources'

import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import { Card } from '../../ui/Card.tsx'
import { Status } from '../../ui/Status.tsx'
import { NamedRow, NoneYet, ViewAll } from './kind-parts.tsx'
import { Loaded } from './Loaded.tsx'
import { useSummary } from './use-summary.ts'

const kind = kinds.cluster

export function ClustersTile() {
  const missing = whyMissing(useScope().info, kind)
  const query = useSummary('cluster')
  return (
    <Card title="Clusters" aside={<ViewAll kind={kind} list={query.data} />}>
      <div className="min-h-47">
        {missing ? (
          <p className="p-4 text-muted">{missing}</p>
        ) : (
          <Loaded query={query} rows={5}>
            {({ items }) =>
              items.length === 0 ? (
                <NoneYet kind={kind} />
              ) : (
                <ul aria-label="Newest" className="divide-y">
                  {items.map((row) => (
                    <li key={row.id} className="flex h-9.25 items-center gap-1.5 px-4">
                      <NamedRow kind={kind} row={row}>
                        {typeof row.healthStatus === 'string' && <Status status={row.healthStatus} />}
                        <span className="min-w-28">{row.status && <Status status={row.status} />}</span>
                      </NamedRow>
                    </li>
                  ))}
                </ul>
              )
            }
          </Loaded>
        )}
      </div>
    </Card>
  )
}
