import type { Problem, Tone } from '@sextant/resources'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'

import { problemOf } from '../api/client.ts'
import { cx } from '../util/cx.ts'
import { Button } from './Button.tsx'
import { CopyButton } from './Copy.tsx'
import { ToneIcon, TONES } from './Status.tsx'

interface Props {
  tone: Tone
  title?: ReactNode
  /** Has screen readers say it when it appears. */
  announce?: 'alert' | 'status'
  children?: ReactNode
}

export function Notice({ tone, title, announce, children }: Props) {
  return (
    <div role={announce} className={cx('flex gap-2.5 rounded-lg border px-3 py-2.5', TONES[tone].tint)}>
      {tone === 'idle' ? <Info className="mt-0.5 text-muted" /> : <ToneIcon tone={tone} className="mt-0.5" />}
      <div className="min-w-0 grow space-y-1 wrap-anywhere">
        {title && <p className={cx('font-medium', tone !== 'idle' && TONES[tone].text)}>{title}</p>}
        {children}
      </div>
    </div>
  )
}

const BRIEF_LENGTH = 'req-00000000'.length

/** `brief`: where nothing went wrong, the start is enough to read, and the button copies it all. */
export function RequestId({ id, brief }: { id: string; brief?: boolean }) {
  return (
    <span className="flex items-center gap-1 text-muted">
      <span className="code wrap-anywhere" title={id}>
        {brief ? `${id.slice(0, BRIEF_LENGTH)}…` : id}
      </span>
      <CopyButton text={id} label="Copy request ID" />
    </span>
  )
}

export function ProblemNotice({ problem, children }: { problem: Problem; children?: ReactNode }) {
  return (
    <Notice tone="bad" announce="alert" title={problem.title}>
      <p>{problem.detail}</p>
      {problem.requestId && <RequestId id={problem.requestId} />}
      {children}
    </Notice>
  )
}

export function QueryProblem({ query }: { query: { error: unknown; refetch: () => Promise<unknown> } }) {
  return (
    <ProblemNotice problem={problemOf(query.error)}>
      <Button size="small" className="mt-1" onClick={() => void query.refetch()}>
        Try again
      </Button>
    </ProblemNotice>
  )
}
