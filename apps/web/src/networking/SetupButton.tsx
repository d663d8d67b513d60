import { kinds } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { Network } from 'lucide-react'

import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Button } from '../ui/Button.tsx'

export const SET_UP = { label: 'Set up networking', icon: Network, panel: { setup: 'networking' } }

export function SetupButton({ variant }: { variant?: 'primary' }) {
  const { info } = useScope()
  const navigate = useNavigate()
  return (
    <Button
      variant={variant}
      disabled={whyReadOnly(info, kinds.network)}
      onClick={() => void navigate(links.panel(SET_UP.panel))}
    >
      <SET_UP.icon className="-ml-0.5" />
      {SET_UP.label}
    </Button>
  )
}
