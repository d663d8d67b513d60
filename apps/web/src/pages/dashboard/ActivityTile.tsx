import { TILE_ROWS } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { recentOperationsQuery } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { OperationLine } from '../../operations/OperationLine.tsx'
import { Card } from '../../ui/Card.tsx'
import { Loaded } from './Loaded.tsx'

export function ActivityTile() {
  const { scope } = useScope()
  const query = useQuery(recentOperationsQuery(scope))
  const all = (
    <Link {...links.activity(scope)} className="py-1 text-accent hover:underline">
      All activity
    </Link>
  )
  return (
    <Card title="Recent activity" aside={all}>
      <Loaded query={query} rows={5}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="p-4 text-muted">Changes made through Sextant show up here, with who made them.</p>
          ) : (
            <ul className="divide-y">
              {items.slice(0, TILE_ROWS).map((operation) => (
                <li key={operation.id}>
                  <Link
                    {...links.panel({ operation: operation.id })}
                    className="flex px-4 py-2 -outline-offset-2 hover:bg-sunken"
                  >
                    <OperationLine operation={operation} />
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  )
}
