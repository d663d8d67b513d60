import { Dialog } from '@base-ui/react/dialog'
import { findKind, kinds } from '@sextant/resources'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense } from 'react'

import { links, type PanelSearch, SCOPE_PATH } from '../links.ts'
import { Skeleton } from '../ui/Skeleton.tsx'
import { PanelFrame } from './PanelFrame.tsx'

const OperationPanel = lazy(async () => ({ default: (await import('./OperationPanel.tsx')).OperationPanel }))
const FormPanel = lazy(async () => ({ default: (await import('./FormPanel.tsx')).FormPanel }))
const PlanPanel = lazy(async () => ({ default: (await import('./PlanPanel.tsx')).PlanPanel }))
const ScalePanel = lazy(async () => ({ default: (await import('../clusters/ScalePanel.tsx')).ScalePanel }))
const UpgradePanel = lazy(async () => ({
  default: (await import('../clusters/UpgradePanel.tsx')).UpgradePanel,
}))

function contentOf(search: PanelSearch): ReactNode {
  if (search.operation) return <OperationPanel key={search.operation} id={search.operation} />
  const { create, edit, scale, upgrade, reapply, id, ids, like, retry } = search
  if (scale)
    return <ScalePanel key={[scale, id, retry].join('/')} clusterId={scale} groupId={id} retry={retry} />
  if (upgrade) return <UpgradePanel key={[upgrade, retry].join('/')} clusterId={upgrade} retry={retry} />
  if (reapply) {
    const change = { action: 'update', options: { reapply: true } } as const
    return <PlanPanel key={reapply} title="Try again" kind={kinds.stack} ids={[reapply]} change={change} />
  }
  const kind = findKind(search.create ?? search.edit ?? search.delete ?? '')
  if (!kind?.managed) return undefined
  const key = [kind.name, id, ids, like, search.with, retry].join('/')
  if (create) return <FormPanel key={key} kind={kind} like={like} presets={search.with} retry={retry} />
  if (edit) return id && <FormPanel key={key} kind={kind} id={id} retry={retry} />
  const doomed = id ? [id] : ids?.split(',')
  if (!doomed) return undefined
  const title = `Delete ${doomed.length > 1 ? kind.plural : kind.label}`
  return <PlanPanel key={key} title={title} kind={kind} ids={doomed} change={{ action: 'delete' }} />
}

/** Form, plan review and progress follow each other in this one panel. */
export function SidePanel() {
  const content = contentOf(useSearch({ from: SCOPE_PATH }))
  const navigate = useNavigate()
  if (!content) return null
  const loading = (
    <PanelFrame title="Loading">
      <Skeleton rows={6} />
    </PanelFrame>
  )
  return (
    <Dialog.Root open onOpenChange={() => void navigate({ ...links.panel(), replace: true })}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          initialFocus={false}
          className="fixed inset-y-0 right-0 flex w-full max-w-160 flex-col border-l bg-page shadow-[0_0_40px_#00000024] transition duration-150 has-data-wide:max-w-240 starting:translate-x-6"
        >
          <Suspense fallback={loading}>{content}</Suspense>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
