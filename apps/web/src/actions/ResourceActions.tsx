import type { Kind, Row } from '@sextant/resources'
import { Ellipsis } from 'lucide-react'

import { overlays } from '../shell/overlays.ts'
import { buttonClass } from '../ui/Button.tsx'
import { StandIn } from '../ui/StandIn.tsx'
import { nameOf } from '../util/words.ts'

/** A row's menu. A list has dozens and opens few, so each is worked out at its first use. */
export function ResourceActions({ kind, row }: { kind: Kind; row: Row }) {
  return (
    <StandIn
      of={overlays}
      real={({ ActionsMenu }, ref) => <ActionsMenu kind={kind} row={row} ref={ref} />}
      aria-label={`Actions for ${nameOf(kind.name, row)}`}
      aria-haspopup="menu"
      className={`${buttonClass('quiet', 'icon')} flex!`}
    >
      <Ellipsis />
    </StandIn>
  )
}
