import { Link } from '@tanstack/react-router'
import { ChevronDown } from 'lucide-react'
import { useState } from 'react'

import { LockMark } from '../../state/marks.tsx'
import { Card } from '../../ui/Card.tsx'
import { ToneIcon, TONES } from '../../ui/Status.tsx'
import { cx } from '../../util/cx.ts'
import type { Check } from './check.ts'
import { useChecks } from './use-checks.ts'

function verdictOf(checks: Check[]): string {
  const inState = (wanted: Check['state']) => checks.filter(({ state }) => state === wanted).length
  const counts = [
    [inState('found'), 'to look at'],
    [inState('unchecked'), 'not checked'],
    [inState('checking'), 'being checked'],
  ] as const
  return (
    counts.flatMap(([amount, words]) => (amount > 0 ? `${amount} ${words}` : [])).join(', ') ||
    'Nothing is wrong'
  )
}

/** Every check has its line from the start, so an answer that comes late moves nothing. */
export function AttentionTile() {
  const checks = useChecks()
  return (
    <Card
      title="Needs attention"
      aside={<output className="truncate text-muted">{verdictOf(checks)}</output>}
    >
      <ul className="divide-y">
        {checks.map((check) => (
          <CheckLine key={check.key} check={check} />
        ))}
      </ul>
    </Card>
  )
}

function CheckLine({ check }: { check: Check }) {
  const { state, tone, headline, link, note, culprits = [], total = 0 } = check
  const [isOpen, setOpen] = useState(false)
  const isTrouble = state === 'found' || state === 'unchecked'
  const line = isOpen ? 'wrap-anywhere' : 'truncate'
  return (
    <li aria-busy={state === 'checking'} className="flex items-start gap-2.5 py-1.5 pr-2 pl-4">
      <ToneIcon tone={tone} className="mt-1" />
      <div className="grid min-w-0 grow items-start gap-x-4 leading-6 md:grid-cols-[13rem_minmax(0,1fr)]">
        <Link
          {...link}
          className={cx(line, 'hover:underline', isTrouble && `font-medium ${TONES[tone].text}`)}
        >
          {headline}
        </Link>
        <div className="min-h-6 min-w-0 text-muted">
          {note && (isOpen || culprits.length === 0) && <p className={line}>{note}</p>}
          {culprits.slice(0, isOpen ? undefined : 1).map((culprit) => (
            <p key={culprit.key} className={line}>
              <Link {...culprit.link} className="link mr-1.5 font-medium text-ink">
                {culprit.name}
              </Link>{' '}
              {culprit.of && <LockMark kind={culprit.of.kind} id={culprit.of.id} className="mr-2 -ml-1" />}
              {!isOpen && note && `· ${note} · `}
              {culprit.reason}
            </p>
          ))}
          {isOpen && total > culprits.length && (
            <Link {...link} className="link">
              and {(total - culprits.length).toLocaleString('en')} more
            </Link>
          )}
        </div>
      </div>
      {isTrouble && (
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex h-6 shrink-0 items-center gap-1 rounded-md px-2 text-muted tabular-nums hover:bg-hover"
        >
          {total > 1 && !isOpen && `+${(total - 1).toLocaleString('en')}`}
          <span className="sr-only"> Details of {headline}</span>
          <ChevronDown className={cx(isOpen && 'rotate-180')} />
        </button>
      )}
    </li>
  )
}
