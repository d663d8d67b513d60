import type { ReactNode } from 'react'

import { Logo } from '../ui/Logo.tsx'
import { SimulatedBanner } from './SimulatedBanner.tsx'

/** The frame of the pages that come before a project is chosen. */
export function Porch({ cloud, children }: { cloud?: string; children: ReactNode }) {
  return (
    <div className="flex min-h-dvh flex-col bg-sunken">
      <SimulatedBanner cloud={cloud} />
      <main className="mx-auto w-full max-w-104 px-4 pt-[12vh] pb-10">
        <div className="mb-6 flex justify-center">
          <Logo />
        </div>
        <div className="space-y-4 rounded-xl border bg-page p-6 shadow-xs">{children}</div>
      </main>
    </div>
  )
}
