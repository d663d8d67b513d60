import { capitalize, type Change } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'
import { Fold } from '../ui/Fold.tsx'
import { labelOf, nameOf } from '../util/words.ts'
import { ChangeDetails, hasDetails } from './ChangeDetails.tsx'
import { EffectBadge } from './EffectBadge.tsx'
import { withRefsNamed } from './refs.ts'
import { Section } from './Section.tsx'

/** In a longer plan, only the first change and those that hurt start unfolded. */
const UNFOLDED_UP_TO = 3

export function Changes({ changes, lossesShown }: { changes: Change[]; lossesShown?: boolean }) {
  if (changes.length === 0) return null
  return (
    <Section title={changes.length > 1 ? `${changes.length} changes` : 'Change'}>
      <ul className="divide-y overflow-hidden rounded-lg border">
        {changes.map((change) => {
          const title = (
            <>
              <span className="min-w-0 grow wrap-anywhere">
                <span className="text-muted">{capitalize(labelOf(change.kind))}</span>{' '}
                <span className="font-medium">{nameOf(change.kind, change)}</span>
              </span>
              {change.parts && change.destructive && change.effect === 'inPlace' ? (
                <Badge tone="bad" title="The stack stays, but some of its resources are deleted or replaced.">
                  Loses resources
                </Badge>
              ) : (
                <EffectBadge effect={change.effect} />
              )}
            </>
          )
          return (
            <li key={change.key}>
              {!hasDetails(change) ? (
                <p className="flex items-center gap-2 bg-sunken px-3 py-2">{title}</p>
              ) : (
                <Fold
                  title={title}
                  reveal={
                    changes.length <= UNFOLDED_UP_TO ||
                    change === changes[0] ||
                    change.destructive ||
                    change.downtime
                  }
                  className="bg-sunken px-3 py-2"
                >
                  <div className="border-t">
                    <ChangeDetails change={withRefsNamed(change, changes)} lossesShown={lossesShown} />
                  </div>
                </Fold>
              )}
            </li>
          )
        })}
      </ul>
    </Section>
  )
}
