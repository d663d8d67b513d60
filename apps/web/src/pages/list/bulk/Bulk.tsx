import { Trash2, X } from 'lucide-react'
import { useState } from 'react'

import { ActionDialog } from '../../../actions/ActionDialog.tsx'
import { actionsOf, type NamedAction, whyNot } from '../../../actions/offers.ts'
import { Button } from '../../../ui/Button.tsx'
import { count, nameOf } from '../../../util/words.ts'
import { MAX_SELECTED } from '../selection.ts'
import { Results } from './Results.tsx'
import { StateMenu } from './StateMenu.tsx'
import { useBulk } from './use-bulk.ts'
import { type Selected, useLiveSelection } from './use-live-selection.ts'

/** What can be done to the selected rows, and how it went. */
export function Bulk(selected: Selected) {
  useLiveSelection(selected)
  const { kind, rows, onChange } = selected
  const onClear = () => onChange(() => [])
  const bulk = useBulk(kind, onClear)
  const { job, run, remove, dismiss, trackingOf } = bulk
  const [asking, setAsking] = useState<NamedAction>()
  const able = (action: NamedAction) => rows.filter((row) => !whyNot(action, row))

  return (
    <>
      {job && <Results kind={kind} job={job} onDismiss={dismiss} />}
      {rows.length > 0 && (
        // Afloat, so that the rows do not move under the pointer when the first is ticked.
        <section
          aria-label="Selection"
          className="popup fixed inset-x-4 bottom-0 z-10 mx-auto flex w-fit flex-wrap items-center justify-center gap-1 p-2 sm:gap-1.5 lg:left-60"
        >
          <output className="px-1 sm:px-2 font-medium tabular-nums">
            {rows.length} selected
            {rows.length === MAX_SELECTED && (
              <span className="font-normal text-muted">, the most at once</span>
            )}
          </output>
          {actionsOf(kind)
            .filter((action) => action.bulk)
            .map((action) => (
              <Button
                key={action.name}
                size="small"
                disabled={able(action).length > 0 ? undefined : 'None of the selected can do this now.'}
                onClick={() => (action.caution ? setAsking(action) : void run(action, rows))}
              >
                {action.label}
              </Button>
            ))}
          <StateMenu kind={kind} rows={rows} bulk={bulk} />
          <Button
            size="small"
            className="text-bad"
            disabled={
              rows.every((row) => trackingOf(row).isProtected)
                ? 'All of the selected are protected.'
                : undefined
            }
            onClick={() => void remove(rows)}
          >
            <Trash2 className="size-3.5 max-sm:hidden" />
            Delete
          </Button>
          <Button variant="quiet" size="smallIcon" aria-label="Clear selection" onClick={onClear}>
            <X />
          </Button>
        </section>
      )}
      {asking && (
        <ActionDialog
          action={asking}
          subject={count(able(asking).length, kind.label, kind.plural)}
          onClose={() => setAsking(undefined)}
          onRun={() => void run(asking, rows)}
        >
          <p className="font-medium wrap-anywhere">
            {able(asking)
              .map((row) => nameOf(kind.name, row))
              .join(', ')}
          </p>
          {able(asking).length < rows.length && (
            <p className="text-muted">
              Skipped, because their status does not allow it: {rows.length - able(asking).length}.
            </p>
          )}
        </ActionDialog>
      )}
    </>
  )
}
