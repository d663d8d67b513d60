import type { Step, Tone } from '@sextant/resources'
import { Circle } from 'lucide-react'

import { RequestId } from '../ui/Notice.tsx'
import { ToneIcon } from '../ui/Status.tsx'

const STEP_TONES: Record<Step['status'], Tone | undefined> = {
  pending: undefined,
  running: 'busy',
  succeeded: 'good',
  failed: 'bad',
  skipped: 'idle',
}

export function StepLine({ step, reported }: { step: Step; reported?: string }) {
  const tone = STEP_TONES[step.status]
  return (
    <li className="flex gap-2.5">
      {tone ? <ToneIcon tone={tone} className="mt-0.5" /> : <Circle className="mt-0.5 text-edge" />}
      <div className="relative flex min-w-0 grow flex-wrap justify-between gap-x-4 wrap-anywhere">
        <span className={tone && tone !== 'idle' ? undefined : 'text-muted'}>
          {step.label}
          <span className="sr-only">: {step.status}</span>
        </span>
        {step.requestId && <RequestId id={step.requestId} brief />}
        {step.error && step.error.detail !== reported && (
          <p className="w-full text-bad">{step.error.detail}</p>
        )}
      </div>
    </li>
  )
}
