import type { Kind } from '@sextant/resources'
import { SearchX } from 'lucide-react'

import { CreateButton } from '../../actions/CreateButton.tsx'
import { Button } from '../../ui/Button.tsx'
import { Empty } from '../../ui/Empty.tsx'
import { iconOf } from '../../ui/kind-icon.ts'
import { filterWords, unknownField } from './search/words.ts'

export function NoRows({ kind, q, onClear }: { kind: Kind; q?: string; onClear: () => void }) {
  if (q) {
    const unknown = unknownField(kind, q)
    return (
      <Empty
        icon={SearchX}
        title={`No ${kind.plural} match`}
        action={<Button onClick={onClear}>Show all</Button>}
      >
        {unknown
          ? `There is no field “${unknown}”, so it was searched for as text. Try ${filterWords(kind).slice(0, 6).join(', ')}.`
          : 'Every word must occur in a row. To match one field exactly, write it like name:web-1.'}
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
