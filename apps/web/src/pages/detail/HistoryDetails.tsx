import type { Operation } from '@sextant/resources'

import { GoBack } from '../../activity/GoBack.tsx'
import { OperationProgress } from '../../operations/OperationProgress.tsx'
import { ChangeDetails, hasDetails } from '../../plan/ChangeDetails.tsx'

/** What an operation did to one resource. */
export function HistoryDetails({ operation, kind, id }: { operation: Operation; kind: string; id: string }) {
  const own = operation.changes.filter(
    (change) =>
      change.kind === kind &&
      (change.id === id || operation.results.some((result) => result.key === change.key && result.id === id)),
  )
  return (
    <div className="space-y-3 px-4 pt-1 pb-4 sm:pl-15">
      {own.filter(hasDetails).map((change) => (
        <div key={change.key} className="overflow-hidden rounded-lg border">
          <ChangeDetails change={change} />
        </div>
      ))}
      <OperationProgress operation={operation} />
      <GoBack operation={operation} only={own} />
    </div>
  )
}
