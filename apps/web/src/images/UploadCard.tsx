import { formatAmount, type Problem } from '@sextant/resources'

import { Button } from '../ui/Button.tsx'
import { Meter } from '../ui/Meter.tsx'
import { ProblemNotice } from '../ui/Notice.tsx'

export interface Upload {
  name: string
  size: number
  sent: number
  /** In bytes a second. */
  speed?: number
  problem?: Problem
  onRetry: () => void
  onClose: () => void
}

const bytes = (amount: number) => formatAmount(amount, 'bytes')

function timeOf(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${formatAmount(seconds / 3600)} h`
}

function paceOf({ size, sent, speed }: Upload): string {
  if (sent >= size) return 'The cloud is storing it'
  return speed ? `${bytes(speed)}/s · ${timeOf((size - sent) / speed)} left` : 'Starting'
}

export function UploadCard(upload: Upload) {
  const { name, size, sent, problem, onRetry, onClose } = upload
  const verb = problem ? 'Dismiss' : 'Cancel'
  return (
    <div className="space-y-2 p-3">
      <div className="flex items-center gap-2">
        <p className="min-w-0 grow truncate font-medium" title={name}>
          {problem ? 'Not uploaded:' : 'Uploading'} {name}
        </p>
        <Button size="small" aria-label={`${verb} the upload of ${name}`} onClick={onClose}>
          {verb}
        </Button>
      </div>
      {problem ? (
        <ProblemNotice problem={problem}>
          <Button size="small" className="mt-1" onClick={onRetry}>
            Try again
          </Button>
        </ProblemNotice>
      ) : (
        <>
          <progress className="sr-only" aria-label={name} max={size} value={sent} />
          <Meter share={sent / size} tone="busy" />
          <p className="flex justify-between gap-3 text-xs text-muted">
            <span>
              {bytes(sent)} of {bytes(size)}
            </span>
            <span>{paceOf(upload)}</span>
          </p>
        </>
      )}
    </div>
  )
}
