import { CloudOff, LogOut, Menu as MenuIcon } from 'lucide-react'

import { useLive } from '../api/use-live.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useSignOut } from '../hooks/use-sign-out.ts'
import { Tray } from '../operations/Tray.tsx'
import { Badge } from '../ui/Badge.tsx'
import { buttonClass } from '../ui/Button.tsx'
import { Menu, MenuGroup, MenuItem } from '../ui/Menu.tsx'
import { StandIn } from '../ui/StandIn.tsx'
import { overlays } from './overlays.ts'
import { Palette } from './Palette.tsx'
import { ScopeSwitcher } from './ScopeSwitcher.tsx'

export function TopBar() {
  const { scope, info } = useScope()
  const live = useLive(scope)
  return (
    <header className="flex h-12 shrink-0 items-center gap-1 border-b px-2 sm:pr-7 sm:pl-6">
      <NavigationButton />
      <ScopeSwitcher />
      {info.readOnly && <Badge title={info.readOnly}>Read-only</Badge>}
      <output className="ml-auto flex">
        {!live && (
          <Badge tone="warning" title="Live updates are interrupted, so this page may be out of date.">
            <CloudOff className="size-3" />
            <span className="max-sm:sr-only">Reconnecting</span>
          </Badge>
        )}
      </output>
      <Palette />
      <Tray />
      <UserMenu />
    </header>
  )
}

function NavigationButton() {
  const button = {
    'aria-label': 'Open navigation',
    className: `${buttonClass('quiet', 'icon')} lg:hidden`,
    children: <MenuIcon />,
  }
  return (
    <StandIn
      of={overlays}
      real={({ NavigationDrawer }, ref) => <NavigationDrawer {...button} ref={ref} />}
      aria-haspopup="dialog"
      {...button}
    />
  )
}

function UserMenu() {
  const { scope, session, info } = useScope()
  const signOut = useSignOut(scope.cloud)
  const { name, domain } = session.user
  const initial = (
    <span className="grid size-6 place-items-center rounded-full border border-edge bg-hover text-xs text-ink uppercase">
      {Array.from(name)[0]}
    </span>
  )
  const who = (
    <>
      <span className="block text-sm wrap-anywhere text-ink">{name}</span>
      <span className="font-normal">
        {domain} · {info.roles.join(', ')}
      </span>
    </>
  )
  return (
    <Menu label={`Account: ${name}`} trigger={initial} className={buttonClass('quiet', 'icon')}>
      <MenuGroup label={who}>
        <MenuItem label="Sign out" icon={LogOut} run={signOut} />
      </MenuGroup>
    </Menu>
  )
}
