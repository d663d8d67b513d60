import type { ReactNode } from 'react'

/** The wide tiles share one grid, so that their columns line up down the page. */
export function Columns({ children }: { children: ReactNode }) {
  return <div className="grid gap-x-8 gap-y-3 px-4 py-3 sm:grid-cols-2 xl:grid-cols-4">{children}</div>
}

export function Column({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <h3 className="mb-1 font-medium">{title}</h3>
      {children}
    </div>
  )
}
