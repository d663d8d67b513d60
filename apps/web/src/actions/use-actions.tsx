import type { Inputs, Kind, Row } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { lazy, Suspense, useState } from 'react'

import { isDrain } from '../admin/is-drain.ts'
import { call, problemOf } from '../api/client.ts'
import { useScope, whyNotAdmin, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { useFollow } from '../operations/use-follow.ts'
import type { Command } from '../ui/Menu.tsx'
import { toastProblem } from '../ui/toast.tsx'
import { nameOf } from '../util/words.ts'
import { whyOwned } from './limits.ts'
import { type NamedAction, offersFor, whyNot } from './offers.ts'

const ActionDialog = lazy(async () => ({ default: (await import('./ActionDialog.tsx')).ActionDialog }))

/** The declared actions of a kind, such as start and stop. */
export function useActions(kind: Kind, row: Row) {
  const { scope, info } = useScope()
  const { follow } = useFollow()
  const navigate = useNavigate()
  const [asking, setAsking] = useState<NamedAction>()
  const name = nameOf(kind.name, row)
  const { mutate } = useMutation({
    mutationFn: ({ action, body }: { action: NamedAction; body?: Inputs }) =>
      call('runAction', { ...scope, kind: kind.name, id: row.id, action: action.name }, { body }),
    onSuccess: (operation) => {
      follow(operation)
      if (isDrain(operation)) void navigate(links.panel({ operation: operation.id }))
    },
    onError: (error, { action }) =>
      toastProblem(`Could not ${(action.title ?? action.label).toLowerCase()} ${name}`, problemOf(error)),
  })

  const offers = offersFor(kind, row).filter((action) => !whyNotAdmin(info, action))
  const toCommand = (action: NamedAction): Command => ({
    label: action.label,
    disabled: whyReadOnly(info, kind) ?? whyOwned(kind, row) ?? whyNot(action, row),
    run: () => (action.caution || action.args ? setAsking(action) : mutate({ action })),
  })
  const dialog = asking && (
    <Suspense>
      <ActionDialog
        action={asking}
        subject={name}
        target={{ kind: kind.name, action: asking.name, row }}
        onClose={() => setAsking(undefined)}
        onRun={(body) => mutate({ action: asking, body })}
      />
    </Suspense>
  )
  return {
    commands: offers.filter(({ menu }) => menu !== 'folded').map(toCommand),
    folded: offers.filter(({ menu }) => menu === 'folded').map(toCommand),
    dialog,
  }
}
