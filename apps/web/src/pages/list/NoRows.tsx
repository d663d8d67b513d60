import { fieldsCalled, type Kind, parseSearch } from '@sextant/resources'
import { SearchX } from 'lucide-react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { iconOf } from '../../ui/kind-icon.ts'
import { filterWords, unknownField } from './search/words.ts'

function adviceFor(kind: Kind, q: string): string {
  const unknown = unknownField(kind, q)
  const words = filterWords(kind).slice(0, 6).join(', ')
  if (unknown) return `There is no field “${unknown}”, so it was searched for as text. Try ${words}.`
  if (/\w:\s/.test(q)) return 'Leave out the space after the colon.'
  if (parseSearch(kind, q).some(({ fields }) => fields.length > 0))
    return 'A field must match as a whole. To match a part, leave out the field’s name.'
  const linked = kind.columns.find(({ ref }) => ref && !ref.by)
  const word = linked && filterWords(kind).find((each) => fieldsCalled(kind, each).includes(linked.name))
  return word
    ? `Every word must occur in a row. To filter by a linked name, start with its field, such as ${word}:`
    : 'Every word must occur in a row.'
}

export function NoRows({ kind, q, onClear }: { kind: Kind; q?: string; onClear: () => void }) {
  if (q) {
    return (
      <Empty
        icon={SearchX}
        title={`No ${kind.plural} match`}
        action={<Button onClick={onClear}>Show all</Button>}
      >
        {adviceFor(kind, q)}
      </Empty>
    )
  }
  return (
    <Empty
      icon={iconOf(kind)}
      title={`No ${kind.plural} yet`}
      action={kind.managed && <CreateButton kind={kind} label={`${kind.verb ?? 'Create'} the first one`} />}
    >
      {kind.summary}
      {!kind.managed && ' Those made with other tools show up here.'}
    </Empty>
  )
}
