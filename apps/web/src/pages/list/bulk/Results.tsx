import type { Kind } from '@sextant/resources'
import { useQueries } from '@tanstack/react-query'
import { X } from 'lucide-react'

import { operationQuery } from '../../../api/queries.ts'
import { useScope } from '../../../hooks/use-scope.ts'
import { Button } from '../../../ui/Button.tsx'
import { Card } from '../../../ui/Card.tsx'
import { ToneIcon, TONES } from '../../../ui/Status.tsx'
import { count, nameOf } from '../../../util/words.ts'
import { type Job, outcomeOf, TONE_OF } from './outcome.ts'

export function Results({ kind, job, onDismiss }: { kind: Kind; job: Job; onDismiss: () => void }) {
  const { scope } = useScope()
  const ids = [...new Set(job.entries.flatMap(({ operationId }) => operationId ?? []))]
  const operations = useQueries({ queries: ids.map((id) => operationQuery(scope, id)) })
  const results = job.entries.map((entry) => ({
    row: entry.row,
    ...outcomeOf(entry, operations.find(({ data }) => data?.id === entry.operationId)?.data),
  }))
  const tally = Object.keys(TONE_OF).flatMap((word) => {
    const amount = results.filter(({ state }) => state === word).length
    return amount > 0 ? `${amount} ${word.toLowerCase()}` : []
  })

  const aside = (
    <div className="-mr-1.5 flex min-w-0 items-center gap-2">
      <output className="truncate text-muted tabular-nums">{tally.join(', ')}</output>
      <Button variant="quiet" size="smallIcon" aria-label="Dismiss results" onClick={onDismiss}>
        <X />
      </Button>
    </div>
  )
  return (
    <Card title={`${job.label} ${count(results.length, kind.label, kind.plural)}`} aside={aside}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long list must scroll by keyboard. */}
      <ul aria-label="Results" tabIndex={0} className="max-h-60 overflow-y-auto py-1.5 -outline-offset-2">
        {results.map(({ row, state, why }) => (
          <li key={row.id} className="flex gap-2.5 px-4 py-1">
            <ToneIcon tone={TONE_OF[state]} className="mt-0.5" />
            <span className="w-28 shrink-0 truncate font-medium sm:w-56">{nameOf(kind.name, row)}</span>{' '}
            <span className="min-w-0 wrap-anywhere">
              <span className={TONES[TONE_OF[state]].text}>{state}</span>
              {why && `: ${why}`}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  )
}
