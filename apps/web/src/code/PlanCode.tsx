import { lazy, Suspense, useState } from 'react'

import { CodeButton } from './CodeButton.tsx'

const PlanCodeDialog = lazy(async () => ({ default: (await import('./PlanCodeDialog.tsx')).PlanCodeDialog }))

/** A button, made for the left end of a panel's footer. */
export function PlanCode({ planId }: { planId: string }) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <CodeButton className="mr-auto -ml-3" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      <Suspense>{open && <PlanCodeDialog planId={planId} onClose={() => setOpen(false)} />}</Suspense>
    </>
  )
}
