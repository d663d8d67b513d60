import type { EffectiveLabel, Tone } from '@sextant/resources'

import { Badge } from '../ui/Badge.tsx'
import { cx } from '../util/cx.ts'
import { WELL_KNOWN_LABELS } from './well-known-labels.ts'

const SOURCES: Record<EffectiveLabel['source'], { word: string; tone: Tone }> = {
  inherited: { word: 'Inherited', tone: 'idle' },
  added: { word: 'Added', tone: 'good' },
  overridden: { word: 'Overridden', tone: 'busy' },
  dropped: { word: 'Dropped', tone: 'warning' },
}

/** `bare`: the parent is not known, and so neither is where each label comes from. */
export function LabelList({ labels, bare }: { labels: EffectiveLabel[]; bare?: boolean }) {
  return (
    <ul aria-label="Effective labels" className="max-w-xl">
      {labels.map(({ key, value, source, was }) => (
        <li key={key} className="flex items-start justify-between gap-3 py-1.5">
          <span className="code min-w-0 leading-5 wrap-anywhere" title={WELL_KNOWN_LABELS.get(key)?.help}>
            <span className={cx(source === 'dropped' && 'text-muted line-through')}>
              <span className="text-muted">{key}=</span>
              {value}
            </span>
            {was !== undefined && <span className="font-sans text-muted"> (was {was || 'empty'})</span>}
          </span>{' '}
          {!bare && <Badge tone={SOURCES[source].tone}>{SOURCES[source].word}</Badge>}
        </li>
      ))}
    </ul>
  )
}
