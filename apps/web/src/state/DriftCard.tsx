import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'

import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { fieldAt } from '../plan/field-at.ts'
import { FieldChanges } from '../plan/FieldChanges.tsx'
import { Button } from '../ui/Button.tsx'
import { cx } from '../util/cx.ts'
import { nameOf } from '../util/words.ts'
import { type DriftItem, type Remedy, whyNoRemedy } from './drift.ts'
import { useProtection } from './use-tracking.ts'

const REMEDIES: { remedy: Remedy; label: string; meaning: string }[] = [
  { remedy: 'restore', label: 'Restore', meaning: 'Plan putting the cloud back to what is tracked.' },
  { remedy: 'accept', label: 'Accept', meaning: 'Keep what the cloud has now, and track that.' },
]

/** `only`: for this field alone. */
function Remedies({ item, only }: { item: DriftItem; only?: DriftItem['fields'][number] }) {
  const { info } = useScope()
  const navigate = useNavigate()
  const name = nameOf(item.kind, item)
  const subject = only ? `${fieldAt(item.kind, only.path).label} of ${name}` : name
  return (
    <div className={cx('flex shrink-0', only ? '-my-1 max-sm:-ml-2' : 'gap-1.5')}>
      {REMEDIES.map(({ remedy, label, meaning }) => {
        const disabled = whyNoRemedy(info, remedy, only ? { ...item, fields: [only] } : item)
        return (
          <Button
            key={remedy}
            size="small"
            variant={only ? 'quiet' : 'plain'}
            aria-label={`${label} ${subject}`}
            title={disabled ? undefined : meaning}
            disabled={disabled}
            onClick={() => void navigate(links.panel({ [remedy]: item.kind, id: item.id, only: only?.path }))}
          >
            {label}
          </Button>
        )
      })}
    </div>
  )
}

function Missing({ item }: { item: DriftItem }) {
  const protection = useProtection(item.kind, item)
  const { info } = useScope()
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 px-3 py-2.5">
      <p className="text-muted">
        It was deleted outside Sextant. Restore makes a new one from what is tracked, without the old one’s
        data. Accept forgets it.
      </p>
      {item.protected && (
        <Button
          size="small"
          disabled={info.readOnly ?? undefined}
          busy={protection.isPending}
          onClick={() => protection.mutate(false)}
        >
          Remove protection
        </Button>
      )}
    </div>
  )
}

/** How one resource differs from what is tracked, and the ways to settle that. */
export function DriftCard({
  item,
  title,
  tint = 'bg-sunken',
}: {
  item: DriftItem
  title: ReactNode
  tint?: string
}) {
  const { kind, state, fields, reason } = item
  return (
    <section aria-label={`Drift of ${nameOf(kind, item)}`} className="overflow-hidden rounded-lg border">
      <div
        className={cx(
          'flex min-h-11 flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-3 py-2',
          tint,
        )}
      >
        <h2 className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">{title}</h2>
        {state !== 'unknown' && <Remedies item={item} />}
      </div>
      {state === 'missing' && <Missing item={item} />}
      {state === 'unknown' && (
        <p className="px-3 py-2.5 wrap-anywhere text-muted">
          It could not be read, so it may be as it should. {reason}
        </p>
      )}
      {state === 'changed' && (
        <FieldChanges
          change={{ action: 'adopt', kind, fields, names: {} }}
          aside={(field) => fields.length > 1 && <Remedies item={item} only={field} />}
        />
      )}
    </section>
  )
}
