import { filterOf, findKind, type Kind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link, useNavigate } from '@tanstack/react-router'
import { Plus } from 'lucide-react'

import { relatedQuery } from '../../api/queries.ts'
import { useScope, whyHidden, whyMissing, whyReadOnly } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { Button } from '../../ui/Button.tsx'
import { Card } from '../../ui/Card.tsx'
import { SERVICE_NAMES } from '../../util/words.ts'
import { Loaded } from '../dashboard/Loaded.tsx'
import { ResourceTable } from '../list/ResourceTable.tsx'
import { StaleNotice } from '../list/StaleNotice.tsx'
import type { Subject } from './extras/Extras.tsx'

/** The resources that refer to this one. */
export function Related({ kind: { related = [] }, resource }: Subject) {
  const { info } = useScope()
  const values = { ...resource.inputs, ...resource.outputs }
  return related.map(({ title, kind: name, field }) => {
    const kind = findKind(name)
    if (!kind || whyMissing(info, kind) || whyHidden(info, kind)) return null
    const { by = 'id', where = {} } = kind.inputFields.find((each) => each.name === field)?.ref ?? {}
    // Nothing can refer to what the reference rules out, as a grant does a public flavor.
    if (Object.entries(where).some(([key, value]) => (values[key] ?? value) !== value)) return null
    return <RelatedList key={title} title={title} kind={kind} field={field} value={resource[by]} />
  })
}

function RelatedList({
  title,
  kind,
  field,
  value,
}: {
  title: string
  kind: Kind
  field: string
  value: string
}) {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const query = useQuery(relatedQuery(scope, kind.name, field, value))
  const add = (
    <Button
      variant="quiet"
      size="small"
      className="-mr-2"
      aria-label={`Add to ${title}`}
      disabled={whyReadOnly(info, kind)}
      onClick={() => void navigate(links.createWith(kind.name, { [field]: value }))}
    >
      <Plus className="size-3.5" />
      Add
    </Button>
  )
  return (
    <Card title={title} aside={kind.managed && add}>
      <Loaded query={query} rows={1}>
        {(list) => (
          <>
            <div className="p-3 empty:hidden">
              <StaleNotice list={list} />
            </div>
            {list.total > 0 ? (
              <div className="overflow-x-auto">
                <ResourceTable
                  kind={kind}
                  rows={list.items}
                  columns={kind.columns.filter(({ name }) => name !== field)}
                />
              </div>
            ) : (
              <p className="px-4 py-2.5 text-muted">
                {list.complete ? `None. ${kind.summary}` : `Waiting for ${SERVICE_NAMES[kind.service]}…`}
              </p>
            )}
            {list.nextCursor && (
              <Link
                {...links.list(scope, kind.name, { q: filterOf(field, value) })}
                className="block border-t px-4 py-2.5 text-accent"
              >
                View all {list.total}
              </Link>
            )}
          </>
        )}
      </Loaded>
    </Card>
  )
}
