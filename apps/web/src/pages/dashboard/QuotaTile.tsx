import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { apiQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { Card } from '../../ui/Card.tsx'
import { WordSkeleton } from '../../ui/Skeleton.tsx'
import { SERVICE_NAMES } from '../../util/words.ts'
import { type Usage, UsageLine } from '../../values/Usage.tsx'
import { Column, Columns } from './Columns.tsx'
import { Loaded } from './Loaded.tsx'
import { QUOTA_GROUPS } from './quota-groups.ts'

export function QuotaTile() {
  const query = useQuery(apiQuery('getQuota', useScope().scope))
  return (
    <Card title="Quota">
      <Loaded query={query} placeholder={<Groups />}>
        {({ items }) => <Groups items={items} />}
      </Loaded>
    </Card>
  )
}

function Groups({ items }: { items?: Usage[] }) {
  const { scope, info } = useScope()
  return (
    <Columns>
      {QUOTA_GROUPS.filter(({ service }) => info.services.includes(service)).map(
        ({ title, service, quotas }) => (
          <Column key={title} title={title}>
            {items?.some(({ name }) => name in quotas) === false ? (
              <p className="py-1 text-muted">{SERVICE_NAMES[service]} did not tell its quotas.</p>
            ) : (
              <ul>
                {Object.entries(quotas).map(([name, kind]) => {
                  const item = items?.find((each) => each.name === name)
                  return (
                    <li key={name} className="min-h-10.5">
                      {!items && <WordSkeleton />}
                      {item && (
                        <Link
                          {...links.list(scope, kind)}
                          className="-mx-2 block rounded-md px-2 pt-1 pb-2 hover:bg-sunken"
                        >
                          <UsageLine {...item} />
                        </Link>
                      )}
                    </li>
                  )
                })}
              </ul>
            )}
          </Column>
        ),
      )}
    </Columns>
  )
}
