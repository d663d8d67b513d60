import { capitalize, type Operation, type OperationStatus, type Tone } from '@sextant/resources'

import { ToneIcon, TONES } from '../ui/Status.tsx'
import { Time } from '../ui/Time.tsx'

export const OPERATION_TONES: Record<OperationStatus, Tone> = {
  queued: 'busy',
  running: 'busy',
  paused: 'warning',
  succeeded: 'good',
  failed: 'bad',
  cancelled: 'idle',
}

export function OperationLine({ operation: { title, status, author, createdAt } }: { operation: Operation }) {
  const tone = OPERATION_TONES[status]
  return (
    <span className="flex min-w-0 grow gap-2.5">
      <ToneIcon tone={tone} className="mt-0.5" />
      <span className="flex min-w-0 grow flex-wrap justify-between gap-x-4">
        <span className="max-w-full truncate font-medium">{title}</span>{' '}
        <span className="text-muted">
          <span className={status === 'succeeded' ? 'sr-only' : TONES[tone].text}>
            {capitalize(status)} ·{' '}
          </span>
          {author.name} · <Time value={createdAt} />
        </span>
      </span>
    </span>
  )
}
