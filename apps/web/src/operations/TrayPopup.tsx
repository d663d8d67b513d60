import { Popover } from '@base-ui/react/popover'
import { isFinished } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useRouter } from '@tanstack/react-router'
import { type ComponentProps, useEffect, useState } from 'react'

import { recentOperationsQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { Fold } from '../ui/Fold.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { OperationLine } from './OperationLine.tsx'
import { OperationProgress } from './OperationProgress.tsx'

export function TrayPopup(trigger: ComponentProps<'button'>) {
  const query = useQuery(recentOperationsQuery(useScope().scope))
  const router = useRouter()
  const [open, setOpen] = useState(false)
  useEffect(() => router.subscribe('onBeforeNavigate', () => setOpen(false)), [router])

  const all = query.data?.items ?? []
  const active = all.filter(({ status }) => !isFinished(status))
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger {...trigger} />
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="end" collisionPadding={8}>
          <Popover.Popup className="popup max-h-[min(36rem,var(--available-height))] w-[min(30rem,100vw-1rem)] divide-y overflow-y-auto">
            <Popover.Title className="px-4 py-2.5 font-medium">Operations</Popover.Title>
            {query.isPending && <Skeleton />}
            {query.isError && (
              <div className="p-3">
                <QueryProblem query={query} />
              </div>
            )}
            {query.isSuccess && all.length === 0 && (
              <p className="p-4 text-muted">
                Nothing yet. What you apply runs here, and goes on if you close the tab.
              </p>
            )}
            {[...active, ...all.filter(({ status }) => isFinished(status))].map((operation, index) => (
              <Fold
                key={operation.id}
                title={<OperationLine operation={operation} />}
                reveal={!isFinished(operation.status) || (index === 0 && operation.status === 'failed')}
                className="px-3 py-2.5 hover:bg-hover"
              >
                <div className="pr-3 pb-3 pl-8.5">
                  <OperationProgress operation={operation} />
                </div>
              </Fold>
            ))}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  )
}
