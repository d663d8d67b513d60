import { describeStatus, type Kind, type Row } from '@sextant/resources'
import { CircleArrowUp, type LucideIcon, Scaling } from 'lucide-react'

import type { PanelSearch } from '../links.ts'

/** Magnum takes one change at a time, and none for a cluster that never came up. */
export function whyUnsettled(status: string | null): string | undefined {
  const { label, tone } = describeStatus(status ?? '')
  if (tone === 'busy') return `Not while ${label.toLowerCase()}`
  return /^(CREATE|DELETE)_FAILED$/.test(status ?? '') ? 'Not after this failure' : undefined
}

/** The panels that a cluster or a node group has beside its form. */
export function panelsOf(kind: Kind, row: Row): { label: string; icon: LucideIcon; panel: PanelSearch }[] {
  const scale = { label: 'Scale', icon: Scaling }
  if (kind.name === 'nodeGroup') return [{ ...scale, panel: { scale: String(row.clusterId), id: row.id } }]
  if (kind.dashboard !== 'cluster') return []
  return [
    { ...scale, panel: { scale: row.id } },
    { label: 'Upgrade', icon: CircleArrowUp, panel: { upgrade: row.id } },
  ]
}
