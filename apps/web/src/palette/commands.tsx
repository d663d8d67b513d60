import { Zap } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'

import { useActions } from '../actions/use-actions.tsx'
import { useDownloads, useStockCommands } from '../actions/use-commands.tsx'
import { nameOf } from '../util/words.ts'
import { type Entry, type Subject, toEntries } from './entry.ts'

export interface Order extends Subject {
  label: string
}

function useCommands({ kind, row }: Subject) {
  const actions = useActions(kind, row)
  const downloads = useDownloads(kind, row)
  const stock = useStockCommands(kind, row)
  return {
    commands: [...stock.edit, ...downloads.commands, ...actions.commands, ...actions.folded, ...stock.rest],
    dialogs: (
      <>
        {actions.dialog}
        {downloads.dialog}
      </>
    ),
  }
}

interface Props {
  subject: Subject
  onOrder: (order: Order) => void
  children: (entries: Entry[]) => ReactNode
}

/** What the resource's own menu holds, as entries. */
export function CommandsOf({ subject, onOrder, children }: Props) {
  const commands = useCommands(subject).commands.map((command) => ({
    ...command,
    icon: command.icon ?? Zap,
    run: () => onOrder({ ...subject, label: command.label }),
  }))
  return children(toEntries(`Actions for ${nameOf(subject.kind.name, subject.row)}`, commands))
}

/** Runs a command outside the popup, since its dialog must outlive that. */
export function Runner({ order }: { order: Order }) {
  const { commands, dialogs } = useCommands(order)
  const done = useRef<Order>(undefined)
  useEffect(() => {
    if (done.current === order) return
    done.current = order
    commands.find(({ label, disabled }) => label === order.label && !disabled)?.run()
  })
  return dialogs
}
