import { capitalize } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Loaded } from '../pages/dashboard/Loaded.tsx'
import { LockMark } from '../state/marks.tsx'
import { Card } from '../ui/Card.tsx'
import { Fold } from '../ui/Fold.tsx'
import { count, labelOf, nameOf } from '../util/words.ts'

export function Remembered() {
  const { scope } = useScope()
  const query = useQuery({ ...apiQuery('listTracked', scope), staleTime: 0 })
  return (
    <Card title="Remembered programs">
      <Loaded query={query} rows={2}>
        {({ items }) => {
          const names = [...new Set(items.flatMap(({ programs }) => programs))].toSorted()
          if (names.length === 0) {
            return (
              <p className="p-4 text-muted">
                None yet. Sextant remembers a program’s resources under its name, so applying it again changes
                only what you edited.
              </p>
            )
          }
          return (
            <ul className="divide-y">
              {names.map((name) => {
                const resources = items.filter(({ programs }) => programs.includes(name))
                const title = (
                  <>
                    <span className="min-w-0 grow font-medium wrap-anywhere">{name || 'Without a name'}</span>{' '}
                    <span className="shrink-0 text-muted">{count(resources.length, 'resource')}</span>
                  </>
                )
                return (
                  <li key={name}>
                    <Fold title={title} className="px-4 py-2.5 hover:bg-sunken">
                      <ul className="space-y-1.5 pt-0.5 pr-4 pb-3 pl-9.5">
                        {resources.map((each) => (
                          <li key={`${each.kind}/${each.id}`} className="flex justify-between gap-3">
                            <Link {...links.detail(scope, each.kind, each.id)} className="link wrap-anywhere">
                              {nameOf(each.kind, each)}
                              <LockMark kind={each.kind} id={each.id} className="ml-1" />
                            </Link>
                            <span className="shrink-0 text-muted">{capitalize(labelOf(each.kind))}</span>
                          </li>
                        ))}
                      </ul>
                    </Fold>
                  </li>
                )
              })}
            </ul>
          )
        }}
      </Loaded>
    </Card>
  )
}
