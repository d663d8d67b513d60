import { Dialog } from '@base-ui/react/dialog'
import { Activity, CloudOff, LogOut, Menu as MenuIcon } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'

import { useLive } from '../api/use-live.ts'
import { useScope } from '../hooks/use-scope.ts'
import { useSignOut } from '../hooks/use-sign-out.ts'
import { Badge } from '../ui/Badge.tsx'
import { buttonClass } from '../ui/Button.tsx'
import { Menu, MenuGroup, MenuItem } from '../ui/Menu.tsx'
import { Navigation } from './Navigation.tsx'
import { Palette } from './Palette.tsx'
import { ScopeSwitcher } from './ScopeSwitcher.tsx'

/** It loads just after the page. Until then, its likeness holds its place. */
const Tray = lazy(async () => ({ default: (await import('../operations/Tray.tsx')).Tray }))
const trayToCome = (
  <span aria-hidden className={`${buttonClass('quiet', 'small')} h-8`}>
    <Activity />
    <span className="max-md:hidden">Operations</span>
  </span>
)

export function TopBar() {
  const { scope, info } = useScope()
  const live = useLive(scope)
  return (
    <header className="flex h-12 shrink-0 items-center gap-1 border-b px-2 sm:pr-7 sm:pl-6">
      <NavigationDrawer />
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
      <Suspense fallback={trayToCome}>
        <Tray />
      </Suspense>
      <UserMenu />
    </header>
  )
}

function NavigationDrawer() {
  const [open, setOpen] = useState(false)
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger aria-label="Open navigation" className={`${buttonClass('quiet', 'icon')} lg:hidden`}>
        <MenuIcon />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup
          aria-label="Navigation"
          className="fixed inset-y-0 left-0 w-64 border-r transition-transform duration-150 data-ending-style:-translate-x-full data-starting-style:-translate-x-full"
        >
          <Navigation onNavigate={() => setOpen(false)} />
          <Dialog.Close className="sr-only">Close</Dialog.Close>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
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
