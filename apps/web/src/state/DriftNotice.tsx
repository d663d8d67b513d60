import type { Inputs } from '@sextant/resources'
import { keepPreviousData, useQuery } from '@tanstack/react-query'

import { call } from '../api/client.ts'
import { useScope } from '../hooks/use-scope.ts'
import { ToneIcon, TONES } from '../ui/Status.tsx'
import { onDemand } from '../util/on-demand.ts'
import { useTracking } from './use-tracking.ts'

const DriftCard = onDemand(() => import('./DriftCard.tsx')).part((module) => module.DriftCard)

/** `inputs`: as the page shows them, or none if it is gone. The comparison is made again whenever they change. */
export function DriftNotice({ kind, id, inputs }: { kind: string; id: string; inputs?: Inputs }) {
  const { scope } = useScope()
  const { tracked = false, isProtected = false } = useTracking(kind, id)
  const { data } = useQuery({
    queryKey: ['getDrift', scope, { kind, id }, inputs],
    queryFn: () => call('getDrift', scope, { query: { kind, id } }),
    enabled: tracked,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const item = data?.items[0]
  // The page says for itself what it could not read.
  if (!tracked || !item || item.state === 'unknown') return null
  const title = (
    <>
      <ToneIcon tone="warning" />
      <span className="font-medium text-warning">
        {item.state === 'missing' ? 'Sextant still tracks it' : 'Changed outside Sextant'}
      </span>
    </>
  )
  return <DriftCard item={{ ...item, protected: isProtected }} title={title} tint={TONES.warning.tint} />
}
