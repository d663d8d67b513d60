import { Dialog } from '@base-ui/react/dialog'
import { useState } from 'react'

import { nameOf } from '../util/words.ts'
import { Chooser } from './Chooser.tsx'
import { CommandsOf, type Order, Runner } from './commands.tsx'
import { type Entry, fits, type Subject } from './entry.ts'
import { Finder } from './Finder.tsx'
import { useVisits, type Visits } from './use-visits.ts'

export function PalettePopup({ onDone }: { onDone: () => void }) {
  const readVisits = useVisits()
  const [order, setOrder] = useState<Order>()
  return (
    <>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          aria-label="Commands"
          className="popup fixed inset-x-3 top-[12vh] mx-auto max-w-2xl overflow-hidden"
        >
          <Views readVisits={readVisits} onOrder={setOrder} onDone={onDone} />
          <Dialog.Close className="sr-only">Close</Dialog.Close>
        </Dialog.Popup>
      </Dialog.Portal>
      {order && <Runner key={`${order.kind.name}/${order.row.id}`} order={order} />}
    </>
  )
}

interface Props {
  readVisits: () => Visits
  onOrder: (order: Order) => void
  onDone: () => void
}

/** Everything, or the actions of one resource. */
function Views({ readVisits, onOrder, onDone }: Props) {
  const [visits] = useState(readVisits)
  const [typed, setTyped] = useState('')
  const [inside, setInside] = useState<{ subject: Subject; filter: string }>()

  if (inside) {
    const { subject, filter } = inside
    return (
      <CommandsOf key="inside" subject={subject} onOrder={onOrder}>
        {(entries) => (
          <Chooser
            typed={filter}
            onType={(text) => setInside({ subject, filter: text })}
            placeholder={`An action for ${nameOf(subject.kind.name, subject.row)}`}
            entries={entries.filter(fits(filter))}
            onBack={() => setInside(undefined)}
            onDone={onDone}
          />
        )}
      </CommandsOf>
    )
  }

  const finder = (own: Entry[]) => (
    <Finder
      typed={typed}
      onType={setTyped}
      visits={visits}
      own={own}
      onActions={(subject, filter = '') => setInside({ subject, filter })}
      onDone={onDone}
    />
  )
  if (!visits.present) return finder([])
  return (
    <CommandsOf subject={visits.present} onOrder={onOrder}>
      {finder}
    </CommandsOf>
  )
}
