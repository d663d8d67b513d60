import { capitalize, type Change } from '@sextant/resources'

import { LockIcon } from '../state/marks.tsx'
import { Badge } from '../ui/Badge.tsx'
import { Fold } from '../ui/Fold.tsx'
import { groupBy } from '../util/group-by.ts'
import { count, countOf, labelOf, nameOf } from '../util/words.ts'
import { ChangeDetails, hasDetails } from './ChangeDetails.tsx'
import { EffectBadge } from './EffectBadge.tsx'
import { recordingOf } from './recording.ts'
import { withRefsNamed } from './refs.ts'
import { Section } from './Section.tsx'

/** In a longer plan, only the first change and those that hurt start unfolded. */
const UNFOLDED_UP_TO = 3
/** With more than these, the changes that have nothing to show but a name are gathered by kind. */
const LISTED_UP_TO = 8

const badgeOf = (change: Change) => recordingOf(change) ?? change.effect
const isBare = (change: Change) => change.effect === 'none' && !hasDetails(change)

export function Changes({ changes, lossesShown }: { changes: Change[]; lossesShown?: boolean }) {
  if (changes.length === 0) return null
  const bare = changes.filter(isBare)
  const gathers = bare.length > LISTED_UP_TO
  const listed = gathers ? changes.filter((change) => !isBare(change)) : changes
  const groups = gathers ? groupBy(bare, (change) => `${badgeOf(change)}/${change.kind}`) : []
  return (
    <Section title={changes.length > 1 ? count(changes.length, 'change') : 'Change'}>
      <ul className="divide-y overflow-hidden rounded-lg border">
        {listed.map((change) => {
          const title = (
            <>
              <span className="min-w-0 grow wrap-anywhere">
                <span className="text-muted">{capitalize(labelOf(change.kind))}</span>{' '}
                <span className="font-medium">{nameOf(change.kind, change)}</span>
                {change.protected && <LockIcon className="ml-1.5" />}
              </span>
              {change.parts && change.destructive && change.effect === 'inPlace' ? (
                <Badge tone="bad" title="The stack stays, but some of its resources are deleted or replaced.">
                  Loses resources
                </Badge>
              ) : (
                <EffectBadge effect={badgeOf(change)} />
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
                    change === listed[0] ||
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
        {groups.map(([key, members]) => (
          <Group key={key} changes={members} />
        ))}
      </ul>
    </Section>
  )
}

function Group({ changes }: { changes: Change[] }) {
  const [first] = changes
  if (!first) return null
  const title = (
    <>
      <span className="grow font-medium">{countOf(first.kind, changes.length)}</span>{' '}
      <EffectBadge effect={badgeOf(first)} />
    </>
  )
  return (
    <li>
      <Fold title={title} className="bg-sunken px-3 py-2">
        <ul className="grid gap-x-4 gap-y-1 border-t py-2 pr-3 pl-8.5 wrap-anywhere sm:grid-cols-2">
          {changes.map((change) => (
            <li key={change.key}>
              {nameOf(change.kind, change)}
              {change.protected && <LockIcon className="ml-1.5" />}
            </li>
          ))}
        </ul>
      </Fold>
    </li>
  )
}
