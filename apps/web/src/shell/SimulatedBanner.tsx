import { useQuery } from '@tanstack/react-query'
import { FlaskConical } from 'lucide-react'

import { cloudsQuery } from '../api/queries.ts'

export function SimulatedBanner({ cloud }: { cloud: string | undefined }) {
  const { data } = useQuery(cloudsQuery)
  if (!data?.items.find((each) => each.name === cloud)?.simulated) return null
  return (
    <aside
      aria-label="Simulated cloud"
      className="flex shrink-0 items-center justify-center gap-1.5 border-b border-accent/20 bg-accent-tint px-3 py-1 text-xs text-accent"
    >
      <FlaskConical className="size-3.5" />
      This cloud is simulated. Nothing here is real.
    </aside>
  )
}
