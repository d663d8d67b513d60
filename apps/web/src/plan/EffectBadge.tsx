import type { Effect, Tone } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'
import type { Recording } from './recording.ts'

const EFFECTS: Record<Effect | Recording, { label: string; tone: Tone; meaning: string }> = {
  none: { label: 'No change', tone: 'idle', meaning: 'It is already as you ask.' },
  adopt: { label: 'Adopt', tone: 'good', meaning: 'Sextant tracks it as it is. The cloud is not touched.' },
  accept: {
    label: 'Accept',
    tone: 'good',
    meaning: 'Sextant tracks the new values. The cloud is not touched.',
  },
  forget: { label: 'Forget', tone: 'idle', meaning: 'Sextant stops tracking it. The cloud is not touched.' },
  create: { label: 'Create', tone: 'good', meaning: 'A new resource is made.' },
  local: { label: 'Record only', tone: 'idle', meaning: 'Only Sextant’s own record changes.' },
  inPlace: { label: 'In place', tone: 'busy', meaning: 'It is changed where it stands.' },
  resize: { label: 'Resize', tone: 'warning', meaning: 'It restarts at the new size.' },
  rebuild: { label: 'Rebuild', tone: 'bad', meaning: 'Its root disk is wiped and written again.' },
  replace: { label: 'Replace', tone: 'bad', meaning: 'It is deleted, and a new one is made.' },
  delete: { label: 'Delete', tone: 'bad', meaning: 'It is deleted for good.' },
}

export function EffectBadge({ effect }: { effect: Effect | Recording }) {
  const { label, tone, meaning } = EFFECTS[effect]
  return (
    <Badge tone={tone} title={meaning}>
      {label}
    </Badge>
  )
}
