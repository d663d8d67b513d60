import { capitalize, findKind, kinds } from '@sextant/resources'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense } from 'react'

import { ALL, links, type PanelSearch, SCOPE_PATH } from '../links.ts'
import { Skeleton } from '../ui/Skeleton.tsx'
import { Drawer, PanelFrame } from './PanelFrame.tsx'

const OperationPanel = lazy(async () => ({ default: (await import('./OperationPanel.tsx')).OperationPanel }))
const FormPanel = lazy(async () => ({ default: (await import('./FormPanel.tsx')).FormPanel }))
const PlanPanel = lazy(async () => ({ default: (await import('./PlanPanel.tsx')).PlanPanel }))
const ScalePanel = lazy(async () => ({ default: (await import('../clusters/ScalePanel.tsx')).ScalePanel }))
const UpgradePanel = lazy(async () => ({
  default: (await import('../clusters/UpgradePanel.tsx')).UpgradePanel,
}))
const SetupPanel = lazy(async () => ({ default: (await import('../networking/SetupPanel.tsx')).SetupPanel }))
const StatePanel = lazy(async () => ({ default: (await import('../state/StatePanel.tsx')).StatePanel }))
const ExportDialog = lazy(async () => ({ default: (await import('../code/ExportDialog.tsx')).ExportDialog }))

const idsOf = ({ id, ids }: PanelSearch) => (id ? [id] : ids?.split(','))

function contentOf(search: PanelSearch): ReactNode {
  if (search.operation) return <OperationPanel key={search.operation} id={search.operation} />
  const { create, edit, scale, upgrade, reapply, id, ids, like, retry } = search
  if (scale)
    return <ScalePanel key={[scale, id, retry].join('/')} clusterId={scale} groupId={id} retry={retry} />
  if (upgrade) return <UpgradePanel key={[upgrade, retry].join('/')} clusterId={upgrade} retry={retry} />
  if (search.setup) return <SetupPanel key={retry} retry={retry} />
  if (reapply) {
    const change = { action: 'update', options: { reapply: true } } as const
    return <PlanPanel key={reapply} title="Try again" kind={kinds.stack} ids={[reapply]} change={change} />
  }
  if (search.adopt === ALL || (search.import ?? search.restore ?? search.accept ?? search.revert))
    return <StatePanel key={JSON.stringify(search)} search={search} />
  const kind = findKind(create ?? edit ?? search.delete ?? search.adopt ?? search.forget ?? '')
  if (!kind?.managed) return undefined
  const key = [kind.name, id, ids, like, search.with, retry].join('/')
  if (create) return <FormPanel key={key} kind={kind} like={like} presets={search.with} retry={retry} />
  if (edit) return id && <FormPanel key={key} kind={kind} id={id} retry={retry} />
  const chosen = idsOf(search)
  if (!chosen) return undefined
  const action = search.delete ? 'delete' : search.adopt ? 'adopt' : 'forget'
  const title = `${capitalize(action)} ${chosen.length > 1 ? kind.plural : kind.label}`
  return <PlanPanel key={action + key} title={title} kind={kind} ids={chosen} change={{ action }} />
}

/** Form, plan review and progress follow each other in this one panel. */
export function SidePanel() {
  const search = useSearch({ from: SCOPE_PATH })
  const content = contentOf(search)
  const navigate = useNavigate()
  const close = () => void navigate({ ...links.panel(), replace: true })
  const kind = search.export
  if (kind) {
    return (
      <Suspense>
        <ExportDialog resources={idsOf(search)?.map((id) => ({ kind, id }))} onClose={close} />
      </Suspense>
    )
  }
  if (!content) return null
  const loading = (
    <PanelFrame title="Loading">
      <Skeleton rows={6} />
    </PanelFrame>
  )
  return (
    <Drawer onClose={close}>
      <Suspense fallback={loading}>{content}</Suspense>
    </Drawer>
  )
}
