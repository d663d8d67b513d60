import { type Field, fits, nestedFields, own, SECRET } from '@sextant/resources'

import { Fold } from '../ui/Fold.tsx'
import { count } from '../util/words.ts'
import { textsOf } from '../values/sources.ts'
import { Value } from '../values/Value.tsx'
import { Becomes } from './Difference.tsx'
import { describeMasked, keyChanges } from './key-changes.ts'
import { linesOf } from './line-diff.ts'
import { TextChange } from './TextChange.tsx'

export interface WideChange {
  field: Field
  from: unknown
  to: unknown
  isNew: boolean
  changedSecrets?: string[]
}

const byPath = (source: unknown) =>
  Object.fromEntries(textsOf(source).map(({ path, text }) => [path, text ?? SECRET]))
const textOf = (value: unknown) => (typeof value === 'string' || value === undefined ? value : null)

/** A template or an environment: each text that changes, line by line. */
export function SourceChanges({ field, from, to, isNew }: WideChange) {
  const { changed, masked, kept } = keyChanges(byPath(from), byPath(to))
  const nameOf = (path: string) => path || `Main ${field.label.toLowerCase()}`
  const settings = nestedFields(field.shape).filter(
    ({ name, ...rest }) =>
      !['Bin', 'Files'].includes(name) && !fits({ name, ...rest }, own(to, name), own(from, name)),
  )
  const secrets = describeMasked('secret text', masked.map(nameOf), changed.length + settings.length === 0)
  const texts = (
    <ul className="divide-y overflow-hidden rounded-md border">
      {changed.map((each) => (
        <li key={each.key}>
          <TextChange name={nameOf(each.key)} from={textOf(each.from)} to={textOf(each.to)} />
        </li>
      ))}
    </ul>
  )
  const lines = changed.reduce((sum, each) => sum + linesOf(textOf(each.to) ?? '').length, 0)
  const summary = count(changed.length, 'file') + (lines > 0 ? `, ${count(lines, 'line')}` : '')
  return (
    <div className="space-y-1.5 wrap-anywhere">
      {settings.map((each) => {
        const show = (source: unknown) => <Value field={each} value={own(source, each.name)} place="diff" />
        return (
          <div key={each.name} className="flex flex-wrap gap-x-2">
            <span>{each.label}: </span>
            {isNew ? show(to) : <Becomes from={show(from)} to={show(to)} />}
          </div>
        )
      })}
      {changed.length > 0 &&
        (isNew ? (
          <Fold title={summary}>
            <div className="pt-1.5">{texts}</div>
          </Fold>
        ) : (
          texts
        ))}
      {secrets && <p className={changed.length > 0 ? 'text-xs text-muted' : 'font-medium'}>{secrets}</p>}
      {kept > 0 && <p className="text-xs text-muted">{count(kept, 'file')} unchanged</p>}
    </div>
  )
}
