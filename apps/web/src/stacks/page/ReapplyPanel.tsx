import { Dialog } from '@base-ui/react/dialog'
import type { ChangeRequest } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'

import { call } from '../../api/client.ts'
import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { CloseButton, PanelFrame } from '../../panel/PanelFrame.tsx'
import { PlanReview } from '../../plan/PlanReview.tsx'
import { QueryProblem } from '../../ui/Notice.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'

/** The plan of an update that changes no input, so that Heat takes up what failed. */
export function ReapplyPanel({ id }: { id: string }) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const changes: ChangeRequest[] = [
    { action: 'update', kind: 'stack', id, inputs: {}, options: { reapply: true } },
  ]
  const query = useQuery({
    queryKey: ['createPlan', scope, changes],
    queryFn: () => call('createPlan', scope, { body: { changes } }),
    staleTime: Infinity,
    gcTime: 0,
  })
  const cancel = <CloseButton>Cancel</CloseButton>
  return (
    <Dialog.Root open onOpenChange={() => void navigate({ ...links.panel(), replace: true })}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          initialFocus={false}
          className="fixed inset-y-0 right-0 flex w-full max-w-160 flex-col border-l bg-page shadow-[0_0_40px_#00000024]"
        >
          {query.data ? (
            <PlanReview request={changes} plan={query.data} back={cancel} />
          ) : (
            <PanelFrame title="Try again" stage="Review" footer={cancel}>
              {query.isError ? <QueryProblem query={query} /> : <Skeleton rows={5} />}
            </PanelFrame>
          )}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
