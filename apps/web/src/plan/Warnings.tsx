import type { Plan } from '@sextant/resources'

import { Fold } from '../ui/Fold.tsx'
import { Notice } from '../ui/Notice.tsx'
import { count, nameOf } from '../util/words.ts'

const SHOWN = 8

function Lines({ label, lines }: { label: string; lines: string[] }) {
  return (
    <ul aria-label={label} className="space-y-1">
      {lines.map((text, index) => (
        <li key={index}>{text}</li>
      ))}
    </ul>
  )
}

export function Warnings({ plan: { changes, warnings } }: { plan: Plan }) {
  const about = (harmless: boolean) =>
    changes
      .filter(({ effect }) => (effect === 'none') === harmless)
      .flatMap((change) =>
        change.warnings.map((text) =>
          changes.length > 1 && !text.includes(change.name)
            ? `${nameOf(change.kind, change)}: ${text}`
            : text,
        ),
      )
  // Only what leaves the cloud alone is ever folded away.
  const minor = about(true)
  const folds = minor.length > SHOWN
  const shown = [...warnings, ...about(false), ...(folds ? [] : minor)]
  if (shown.length === 0 && !folds) return null
  return (
    <Notice tone="warning">
      {shown.length > 0 && <Lines label="Warnings" lines={shown} />}
      {folds && (
        <Fold title={`${count(minor.length, 'note')} about single resources`} className="min-h-6 font-medium">
          <Lines label="Notes" lines={minor} />
        </Fold>
      )}
    </Notice>
  )
}
