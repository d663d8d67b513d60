import type { Drift } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { driftQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { tally } from '../../state/drift.ts'
import { AdoptButton, ProjectMenu } from '../../state/ProjectActions.tsx'
import { Card } from '../../ui/Card.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { count } from '../../util/words.ts'
import { Loaded } from './Loaded.tsx'

export function DriftTile() {
  const query = useQuery(driftQuery(useScope().scope))
  const placeholder = <Skeleton rows={1} />
  return (
    <Card title="Drift" aside={<ProjectMenu small />}>
      <Loaded query={query} placeholder={placeholder}>
        {(drift) => (query.isFetching && drift.checked === 0 ? placeholder : <Summary {...drift} />)}
      </Loaded>
    </Card>
  )
}

function Summary({ items, checked }: Drift) {
  const { scope } = useScope()
  return (
    <div className="flex min-h-11.5 flex-wrap items-center justify-between gap-2 px-4 py-2">
      {checked === 0 ? (
        <>
          <p className="text-muted">Adopt what is here to learn of changes made elsewhere.</p>
          <AdoptButton small />
        </>
      ) : (
        <Link {...links.drift(scope)} className="link">
          {tally(items) || 'No drift'} in {count(checked, 'tracked resource')}
        </Link>
      )}
    </div>
  )
}
