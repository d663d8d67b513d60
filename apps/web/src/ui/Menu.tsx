import type { LucideIcon } from 'lucide-react'
import type { ReactNode, Ref } from 'react'

import { popups } from './popups.ts'
import { StandIn } from './StandIn.tsx'

export interface MenuProps {
  label: string
  trigger: ReactNode
  className: string
  align?: 'start' | 'end'
  children: ReactNode
  ref?: Ref<HTMLButtonElement>
}

export interface Command {
  label: string
  icon?: LucideIcon
  /** Why it cannot be used. */
  disabled?: string
  danger?: boolean
  run: () => void
}

export interface Choice {
  id: string
  name: string
  current: boolean
  run: () => void
}

export function Menu(props: MenuProps) {
  return (
    // The menu follows its button in the document. So it stays in that landmark, and Tab needs none of the
    // library's focus guards, which are stops that a screen reader cannot name.
    <div className="flex min-w-0 **:data-base-ui-focus-guard:hidden">
      <StandIn
        of={popups}
        real={({ MenuPopup }, ref) => <MenuPopup {...props} ref={ref} />}
        aria-label={props.label}
        ref={props.ref}
        aria-haspopup="menu"
        className={props.className}
      >
        {props.trigger}
      </StandIn>
    </div>
  )
}

export const MenuItem = popups.part((parts) => parts.MenuItem)
export const MenuChoices = popups.part((parts) => parts.MenuChoices)
export const MenuGroup = popups.part((parts) => parts.MenuGroup)
export const MenuSeparator = popups.part((parts) => parts.MenuSeparator)
export const Submenu = popups.part((parts) => parts.Submenu)
