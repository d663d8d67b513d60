import { Code } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'

import { Button } from '../ui/Button.tsx'

const PlanCodeDialog = lazy(async () => ({ default: (await import('./PlanCodeDialog.tsx')).PlanCodeDialog }))

export function PlanCode({ planId }: { planId: string }) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button size="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Code className="size-3.5" />
        Show as code
      </Button>
      <Suspense>{open && <PlanCodeDialog planId={planId} onClose={() => setOpen(false)} />}</Suspense>
    </>
  )
}
