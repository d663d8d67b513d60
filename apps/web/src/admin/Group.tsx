import type { ReactNode } from 'react'

import { Fold } from '../ui/Fold.tsx'

/** A list folds when it grows longer than this. */
const FEW = 6

/** One of the lists that a drain's servers fall into. `urgent`: it is open at any length. */
export function Group({
  title,
  urgent,
  children,
}: {
  title: string
  urgent?: boolean
  children: ReactNode[]
}) {
  if (children.length === 0) return null
  const open = urgent || children.length <= FEW
  const heading = (
    <span className="font-medium">
      {title} <span className="font-normal text-muted tabular-nums">{children.length}</span>
    </span>
  )
  return (
    <Fold key={String(open)} title={heading} reveal={open} className="py-0.5">
      <ul aria-label={title} className="mt-1.5 space-y-2 pl-5.5 wrap-anywhere">
        {children}
      </ul>
    </Fold>
  )
}

export function Staying({ warnings = [] }: { warnings?: string[] }) {
  return (
    <Group title="Staying behind" urgent>
      {warnings.map((warning, index) => (
        <li key={index}>{warning}</li>
      ))}
    </Group>
  )
}
