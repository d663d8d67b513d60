import { type Change, findKind, type Operation } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { Undo2 } from 'lucide-react'

import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Button } from '../ui/Button.tsx'

/** An action, such as a reboot, is an update without fields. */
const leavesVersion = ({ action, fields }: Change) =>
  action === 'create' || action === 'adopt' || (action === 'update' && fields.length > 0)

/** `only`: the changes of the one resource that goes back. */
export function GoBack({ operation, only }: { operation: Operation; only?: Change[] }) {
  const { info } = useScope()
  const navigate = useNavigate()
  const change = (only ?? operation.changes).find(leavesVersion)
  const kind = change && findKind(change.kind)
  if (!kind || operation.status !== 'succeeded') return null
  return (
    <Button
      size="small"
      disabled={whyReadOnly(info, kind)}
      onClick={() => void navigate(links.panel({ revert: operation.id, only: only && change.key }))}
    >
      <Undo2 className="size-3.5" />
      Go back to this version
    </Button>
  )
}
