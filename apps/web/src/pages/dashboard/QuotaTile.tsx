import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { Card } from '../../ui/Card.tsx'
import { groupBy } from '../../util/group-by.ts'
import { type Usage, UsageLine } from '../../values/Usage.tsx'
import { Loaded } from './Loaded.tsx'

const GROUPS = {
  Compute: ['instances', 'cores', 'ram', 'serverGroups'],
  Storage: ['volumes', 'gigabytes', 'snapshots'],
}

const groupOf = ({ name }: Usage) =>
  Object.entries(GROUPS).find(([, names]) => names.includes(name))?.[0] ?? 'Network'

export function QuotaTile() {
  const query = useQuery(apiQuery('getQuota', useScope().scope))
  return (
    <Card title="Quota">
      <Loaded query={query} rows={5}>
        {({ items }) =>
          groupBy(items, groupOf).map(([group, some]) => (
            <div
              key={group}
              className="grid gap-2 px-4 py-3 not-last:border-b md:grid-cols-[4.5rem_minmax(0,1fr)]"
            >
              <h3 className="font-medium">{group}</h3>
              <ul className="grid grid-cols-[repeat(auto-fill,minmax(12.5rem,1fr))] gap-x-5 gap-y-3">
                {some.map((item) => (
                  <li key={item.name}>
                    <UsageLine {...item} />
                  </li>
                ))}
              </ul>
            </div>
          ))
        }
      </Loaded>
    </Card>
  )
}
