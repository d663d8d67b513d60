import { Outlet } from '@tanstack/react-router'

import { ANNOUNCER_ID } from '../hooks/use-title.ts'
import { Toasts } from '../ui/toast.tsx'

export function Root() {
  return (
    <>
      <Outlet />
      <Toasts />
      <div id={ANNOUNCER_ID} aria-live="polite" className="sr-only top-0" />
    </>
  )
}
