import { useMutation } from '@tanstack/react-query'
import { ExternalLink } from 'lucide-react'
import { useState } from 'react'

import { call, problemOf } from '../../../api/client.ts'
import { useScope, whyReadOnly } from '../../../hooks/use-scope.ts'
import { Button } from '../../../ui/Button.tsx'
import { Card } from '../../../ui/Card.tsx'
import { Fold } from '../../../ui/Fold.tsx'
import { toastProblem } from '../../../ui/toast.tsx'
import { ConsoleLog } from './ConsoleLog.tsx'
import type { Subject } from './Extras.tsx'

export function Console({ kind, resource: { id, name } }: Subject) {
  const { scope, info } = useScope()
  const [blocked, setBlocked] = useState(false)
  const opening = useMutation({
    gcTime: 0,
    mutationFn: async (tab: Window) =>
      tab.location.replace((await call('openConsole', { ...scope, id })).url),
    onError: (error, tab) => {
      tab.close()
      toastProblem(`Could not open the console of ${name}`, problemOf(error))
    },
  })

  function open() {
    // A browser allows a new tab only during the click, which is over by the time the address is known.
    const tab = window.open()
    setBlocked(!tab)
    if (!tab) return
    tab.opener = null
    opening.mutate(tab)
  }

  const button = (
    <Button
      variant="quiet"
      size="small"
      className="-mr-2"
      disabled={whyReadOnly(info, kind)}
      busy={opening.isPending}
      onClick={open}
    >
      <ExternalLink className="size-3.5" />
      Open remote console
    </Button>
  )
  return (
    <Card title="Console" aside={button}>
      {blocked && (
        <p role="alert" className="border-b px-4 py-2.5 text-bad">
          The browser blocked the new tab. Allow pop-ups for this site, and try again.
        </p>
      )}
      <Fold title="Console log" className="px-4 py-2.5 hover:bg-sunken">
        <ConsoleLog kind={kind.name} id={id} />
      </Fold>
    </Card>
  )
}
