import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Card } from '../../ui/Card.tsx'
import { UsageGrid } from '../../values/Usage.tsx'
import { Loaded } from './Loaded.tsx'

export function QuotaTile() {
  const query = useQuery(apiQuery('getQuota', useScope().scope))
  return (
    <Card title="Quota">
      <Loaded query={query} rows={3}>
        {({ items }) => <UsageGrid items={items} />}
      </Loaded>
    </Card>
  )
}
