import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  icon: LucideIcon
  title: string
  /** `h1` where the message is the whole page. */
  as?: 'h1' | 'h2'
  children: ReactNode
  action?: ReactNode
}

export function Empty({ icon: Icon, title, as: Heading = 'h2', children, action }: Props) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-16 text-center">
      <span className="mb-4 rounded-xl border bg-sunken p-3">
        <Icon className="size-5 text-muted" />
      </span>
      <Heading className="text-base font-semibold wrap-anywhere">{title}</Heading>
      <p className="mt-1 text-muted">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  )
}
