import { Dialog } from '@base-ui/react/dialog'
import { type RefObject, useState } from 'react'

import { nameOf } from '../util/words.ts'
import { Chooser } from './Chooser.tsx'
import { CommandsOf, type Order, Runner } from './commands.tsx'
import { type Entry, fits, type Subject } from './entry.ts'
import { Finder } from './Finder.tsx'
import { useVisits, type Visits } from './use-visits.ts'

interface Props {
  typed: string
  onType: (text: string) => void
  onDone: () => void
}

export function PalettePopup({
  open,
  opener,
  ...props
}: Props & { open: boolean; opener: RefObject<HTMLElement | null> }) {
  const readVisits = useVisits()
  const [order, setOrder] = useState<Order>()
  return (
    <>
      <Dialog.Root open={open} onOpenChange={props.onDone}>
        <Dialog.Portal>
          <Dialog.Backdrop className="backdrop" />
          <Dialog.Popup
            aria-label="Commands"
            finalFocus={opener}
            className="popup data-ending-style:invisible fixed inset-x-3 top-[12vh] mx-auto max-w-2xl overflow-hidden"
          >
            {open && <Views {...props} readVisits={readVisits} onOrder={setOrder} />}
            <Dialog.Close className="sr-only">Close</Dialog.Close>
          </Dialog.Popup>
        </Dialog.Portal>
      </Dialog.Root>
      {order && <Runner key={`${order.kind.name}/${order.row.id}`} order={order} />}
    </>
  )
}

interface ViewsProps extends Props {
  readVisits: () => Visits
  onOrder: (order: Order) => void
}

/** Everything, or the actions of one resource. */
function Views({ typed, onType, readVisits, onOrder, onDone }: ViewsProps) {
  const [visits] = useState(readVisits)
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
      onType={onType}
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
