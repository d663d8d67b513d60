import { type Change, type Field, findKind } from '@sextant/resources'

import { Value } from '../values/Value.tsx'
import { Becomes, Difference } from './Difference.tsx'
import { EffectBadge } from './EffectBadge.tsx'
import { ParameterChanges } from './ParameterChanges.tsx'
import { SourceChanges } from './SourceChanges.tsx'

function fieldAt(kind: string, path: string): Field {
  // History outlives declarations.
  const undeclared: Field = { name: path, label: path, required: false, shape: { type: 'map' } }
  return findKind(kind)?.inputFields.find((field) => field.name === path) ?? undeclared
}

/** These need the whole width. */
function wideOf(kind: string, { name, format }: Field) {
  if (format === 'source') return SourceChanges
  return kind === 'stack' && name === 'parameters' ? ParameterChanges : undefined
}

export function FieldChanges({ change }: { change: Change }) {
  const isNew = change.action === 'create'
  return (
    <dl className="px-3 py-1.5">
      {change.fields.map(({ path, from, to, effect, unknown, changedSecrets }) => {
        const field = fieldAt(change.kind, path)
        const Wide = wideOf(change.kind, field)
        // A stack's effect is what Heat's preview says. A badge of “In place” would belie it.
        if (Wide) {
          return (
            <div key={path} className="py-1.5">
              <dt className="mb-1.5 text-muted">{field.label}</dt>
              <dd>
                <Wide field={field} from={from} to={to} isNew={isNew} changedSecrets={changedSecrets} />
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
            <dd className="flex items-start justify-between gap-3 wrap-anywhere">
              {isNew ? (
                <div className="min-w-0">{show(to)}</div>
              ) : (
                <>
                  {unknown ? (
                    <Becomes from="Unknown" to={show(to)} />
                  ) : (
                    <Difference field={field} from={from} to={to} names={change.names} />
                  )}
                  <EffectBadge effect={effect} />
                </>
              )}
            </dd>
          </div>
        )
      })}
    </dl>
  )
}
