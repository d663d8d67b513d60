import { isFinished } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Activity } from 'lucide-react'

import { recentOperationsQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { overlays } from '../shell/overlays.ts'
import { Badge } from '../ui/Badge.tsx'
import { buttonClass } from '../ui/Button.tsx'
import { StandIn } from '../ui/StandIn.tsx'

export function Tray() {
  const { data } = useQuery(recentOperationsQuery(useScope().scope))
  const active = data?.items.filter(({ status }) => !isFinished(status)) ?? []
  const paused = active.some(({ status }) => status === 'paused')
  const button = {
    className: `${buttonClass('quiet', 'small')} h-8`,
    children: (
      <>
        <Activity />
        <span className="max-md:sr-only">Operations</span>
        {active.length > 0 && (
          <Badge tone={paused ? 'warning' : 'busy'}>
            {active.length}
            <span className="sr-only">{paused ? ' open, some paused' : ' running'}</span>
          </Badge>
        )}
      </>
    ),
  }
  return (
    <StandIn
      of={overlays}
      real={({ TrayPopup }, ref) => <TrayPopup {...button} ref={ref} />}
      aria-haspopup="dialog"
      {...button}
    />
  )
}
