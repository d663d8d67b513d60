import type { Problem } from '@sextant/resources'

import { Notice, ProblemNotice } from '../ui/Notice.tsx'
import { count } from '../util/words.ts'

export function Problems({ problem, onJump }: { problem: Problem; onJump: (line: number) => void }) {
  const { errors = [] } = problem
  if (errors.length === 0) return <ProblemNotice problem={problem} />
  return (
    <Notice tone="bad" announce="alert" title={count(errors.length, 'problem')}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long list must scroll by keyboard. */}
      <ul aria-label="Problems" tabIndex={0} className="max-h-40 space-y-1 overflow-y-auto">
        {errors.map(({ line, message }, index) => (
          <li key={index}>
            {line !== undefined && (
              <>
                <button
                  type="button"
                  className="link font-medium -outline-offset-2"
                  onClick={() => onJump(line)}
                >
                  Line {line}
                </button>
                {': '}
              </>
            )}
            {message}
          </li>
        ))}
      </ul>
    </Notice>
  )
}
