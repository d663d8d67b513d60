import type { Operation } from '@sextant/resources'

import { OperationLine } from '../operations/OperationLine.tsx'
import { OperationProgress } from '../operations/OperationProgress.tsx'
import { isWorthShowing } from '../plan/ChangeDetails.tsx'
import { Changes } from '../plan/Changes.tsx'
import { Fold } from '../ui/Fold.tsx'
import { RefName } from '../values/RefName.tsx'
import { GoBack } from './GoBack.tsx'

const LINKED_UP_TO = 8
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

export function Entry({ operation }: { operation: Operation }) {
  const { changes, results, createdAt, finishedAt } = operation
  const start = new Date(createdAt)
  return (
    <Fold title={<OperationLine operation={operation} />} className="px-4 py-2.5 hover:bg-sunken">
      <div className="space-y-3 px-4 pt-1 pb-4 sm:pl-16">
        <p className="flex flex-wrap gap-x-4 wrap-anywhere">
          <span className="text-muted">
            {finishedAt && finishedAt > createdAt
              ? exact.formatRange(start, new Date(finishedAt))
              : exact.format(start)}
          </span>
          {results.length <= LINKED_UP_TO &&
            results.map(({ key, kind, id }) => (
              <span key={`${key}/${id}`}>
                <RefName kind={kind} value={id} known={changes.find((each) => each.key === key)?.name} />
              </span>
            ))}
        </p>
        <Changes changes={changes.filter(isWorthShowing)} />
        <OperationProgress operation={operation} />
        <GoBack operation={operation} />
      </div>
    </Fold>
  )
}
