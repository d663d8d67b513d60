import type { Kind } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { Plus } from 'lucide-react'

import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Button } from '../ui/Button.tsx'
import { createLabel } from '../util/words.ts'

export function CreateButton({ kind, variant, label }: { kind: Kind; variant?: 'primary'; label?: string }) {
  const { info } = useScope()
  const navigate = useNavigate()
  return (
    <Button
      variant={variant}
      disabled={whyReadOnly(info, kind)}
      onClick={() => void navigate(links.panel({ create: kind.name }))}
    >
      <Plus className="-ml-0.5" />
      {label ?? createLabel(kind)}
    </Button>
  )
}
