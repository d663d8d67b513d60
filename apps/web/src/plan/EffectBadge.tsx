import type { Effect, Tone } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'

const EFFECTS: Record<Effect, { label: string; tone: Tone; meaning: string }> = {
  none: { label: 'No change', tone: 'idle', meaning: 'It is already as you ask.' },
  create: { label: 'Create', tone: 'good', meaning: 'A new resource is made.' },
  local: { label: 'Record only', tone: 'idle', meaning: 'Only Sextant’s own record changes.' },
  inPlace: { label: 'In place', tone: 'busy', meaning: 'It is changed where it stands.' },
  resize: { label: 'Resize', tone: 'warning', meaning: 'It restarts at the new size.' },
  rebuild: { label: 'Rebuild', tone: 'bad', meaning: 'Its root disk is wiped and written again.' },
  replace: { label: 'Replace', tone: 'bad', meaning: 'It is deleted, and a new one is made.' },
  delete: { label: 'Delete', tone: 'bad', meaning: 'It is deleted for good.' },
}

export function EffectBadge({ effect }: { effect: Effect }) {
  const { label, tone, meaning } = EFFECTS[effect]
  return (
    <Badge tone={tone} title={meaning}>
      {label}
    </Badge>
  )
}
