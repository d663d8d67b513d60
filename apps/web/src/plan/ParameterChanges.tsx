import { isSecret } from '@sextant/resources'

import { asText } from '../values/sources.ts'
import { Becomes } from './Difference.tsx'
import { keyChanges } from './key-changes.ts'
import type { WideChange } from './SourceChanges.tsx'

function show(value: unknown) {
  if (value === undefined) return 'Default'
  if (isSecret(value)) return 'Hidden'
  return value === '' ? 'Empty' : <span className="code whitespace-pre-wrap">{asText(value)}</span>
}

export function ParameterChanges({ from, to, isNew, changedSecrets = [] }: WideChange) {
  const { changed, kept } = keyChanges(from, to, changedSecrets)
  return (
    <div className="space-y-1.5 wrap-anywhere">
      {changed.length > 0 && (
        <ul aria-label="Parameters" className="divide-y rounded-md border">
          {changed.map((each) => (
            <li
              key={each.key}
              className="grid gap-x-3 px-2.5 py-1.5 sm:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]"
            >
              <span className="code leading-5 font-medium">{each.key} </span>
              {isNew ? (
                <span>{show(each.to)}</span>
              ) : (
                <Becomes
                  from={show(each.from)}
                  to={changedSecrets.includes(each.key) ? 'Another hidden value' : show(each.to)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {kept > 0 && <p className="text-xs text-muted">{kept} unchanged</p>}
    </div>
  )
}
