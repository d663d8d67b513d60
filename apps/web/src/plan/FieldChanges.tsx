import type { Change, Field } from '@sextant/resources'
import type { ReactNode } from 'react'

import { Value } from '../values/Value.tsx'
import { Becomes, Difference } from './Difference.tsx'
import { EffectBadge } from './EffectBadge.tsx'
import { fieldAt } from './field-at.ts'
import { ParameterChanges } from './ParameterChanges.tsx'
import { SourceChanges } from './SourceChanges.tsx'

/** These need the whole width. */
function wideOf(kind: string, { name, format }: Field) {
  if (format === 'source') return SourceChanges
  return kind === 'stack' && name === 'parameters' ? ParameterChanges : undefined
}

interface Props {
  change: Pick<Change, 'action' | 'kind' | 'fields' | 'names'>
  /** What stands beside a field. */
  aside?: (field: Change['fields'][number]) => ReactNode
}

export function FieldChanges({ change, aside }: Props) {
  const isNew = change.action === 'create'
  return (
    <dl className="px-3 py-1.5">
      {change.fields.map((each) => {
        const { path, from, to, effect, unknown, changedSecrets } = each
        const field = fieldAt(change.kind, path)
        const Wide = wideOf(change.kind, field)
        // A stack's effect is what Heat's preview says. A badge of “In place” would belie it.
        if (Wide) {
          return (
            <div key={path} className="py-1.5">
              <dt className="mb-1.5 text-muted">{field.label}</dt>
              <dd>
                <Wide field={field} from={from} to={to} isNew={isNew} changedSecrets={changedSecrets} />
                {aside && <div className="mt-1.5 flex justify-end empty:hidden">{aside(each)}</div>}
              </dd>
            </div>
          )
        }
        const show = (value: unknown) => (
          <Value field={field} value={value} names={change.names} place="diff" />
        )
        return (
          <div
            key={path}
            className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 py-1.5 sm:grid-cols-[9rem_minmax(0,1fr)]"
          >
            <dt className="text-muted">{field.label}</dt>
            <dd className="flex items-start justify-between gap-x-3 gap-y-1 wrap-anywhere max-sm:flex-wrap">
              {isNew ? (
                <div className="min-w-0">{show(to)}</div>
              ) : (
                <>
                  {unknown ? (
                    <Becomes from="Unknown" to={show(to)} />
                  ) : (
                    <Difference field={field} from={from} to={to} names={change.names} />
                  )}
                  {/* Adopting does to the cloud nothing of what a change of the field would. */}
                  {change.action === 'adopt' ? aside?.(each) : <EffectBadge effect={effect} />}
                </>
              )}
            </dd>
          </div>
        )
      })}
    </dl>
  )
}
