import { type Field, fits, isObject, isSecret } from '@sextant/resources'
import { ArrowRight, Minus, Plus } from 'lucide-react'
import type { ReactNode } from 'react'

import { Value } from '../values/Value.tsx'
import { itemChanges } from './item-changes.ts'

export function Becomes({ from, to }: { from: ReactNode; to: ReactNode }) {
  return (
    <div className="relative flex min-w-0 flex-wrap items-start gap-x-2 gap-y-1">
      <div className="text-muted">{from}</div>
      <span className="sr-only"> becomes </span>
      <ArrowRight className="mt-0.75 size-3.5 text-muted" />
      <div className="font-medium">{to}</div>
    </div>
  )
}

const SIDES = [
  { side: 'removed', word: 'Removed', Icon: Minus, tone: 'text-bad' },
  { side: 'added', word: 'Added', Icon: Plus, tone: 'text-good' },
] as const

interface Props {
  field: Field
  from: unknown
  to: unknown
  names: Record<string, string>
}

/** Only what differs: the items of a list or a map, the fields of a block, or else the two values. */
export function Difference({ field, from, to, names }: Props) {
  const show = (value: unknown) => <Value field={field} value={value} names={names} place="diff" />
  const items = itemChanges(field, from, to)
  if (items) {
    return (
      <ul className="min-w-0 space-y-1">
        {SIDES.flatMap(({ side, word, Icon, tone }) =>
          items[side].map((item, index) => (
            <li key={side + index} className="relative flex gap-1.5">
              <Icon className={`mt-0.75 size-3.5 stroke-3 ${tone}`} />
              <span className="sr-only">{word}: </span>
              <div className="min-w-0">{show(item)}</div>
            </li>
          )),
        )}
        {items.kept > 0 && <li className="pl-5 text-xs text-muted">{items.kept} unchanged</li>}
      </ul>
    )
  }

  const [before, after] = [isObject(from) ? from : {}, isObject(to) ? to : {}]
  const inner = field.shape.type === 'object' && !isSecret(from) && !isSecret(to) ? field.shape.fields : []
  // Two masks look alike whatever they hide.
  const changed = inner.filter(
    (each) => isSecret(after[each.name]) || !fits(each, after[each.name], before[each.name]),
  )
  if (changed.length === 0) return <Becomes from={show(from)} to={show(to)} />
  return (
    <div className="min-w-0 space-y-1">
      {changed.map((each) => (
        <div key={each.name} className="flex flex-wrap gap-x-2">
          <span>{each.label}: </span>
          <Difference
            field={each}
            from={before[each.name] ?? each.default}
            to={after[each.name] ?? each.default}
            names={names}
          />
        </div>
      ))}
    </div>
  )
}
