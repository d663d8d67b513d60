import { GitCompareArrows, Lock } from 'lucide-react'

import { Badge } from '../ui/Badge.tsx'
import { cx } from '../util/cx.ts'
import { useTracking } from './use-tracking.ts'

export function LockIcon({ className }: { className?: string }) {
  return (
    <span
      title="Protected: Sextant refuses to delete, rebuild or replace it."
      className={cx('shrink-0', className)}
    >
      {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An img cannot take the text's colour. */}
      <Lock role="img" aria-label="Protected" className="inline size-3.5 align-[-2px] text-accent" />
    </span>
  )
}

/** A lock, if the resource is protected. */
export function LockMark({ kind, id, className }: { kind: string; id: string; className?: string }) {
  return useTracking(kind, id).isProtected && <LockIcon className={className} />
}

export function DriftMark() {
  return (
    <Badge tone="warning" title="It was changed outside Sextant. Its page shows how.">
      <GitCompareArrows className="size-3" />
      <span className="max-sm:sr-only">Drifted</span>
    </Badge>
  )
}
