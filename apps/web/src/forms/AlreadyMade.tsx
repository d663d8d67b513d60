import { useWatch } from 'react-hook-form'

import { Notice } from '../ui/Notice.tsx'
import { labelOf } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import type { Made } from './parts.ts'

/** `name`: where the form holds what earlier attempts made. */
export function AlreadyMade({ name }: { name: string }) {
  const made: Made[] = useWatch({ name })
  if (made.length === 0) return null
  return (
    <Notice tone="idle" title="Made already, and not made again for the same names">
      <ul>
        {made.map(({ key, kind, id }) => (
          <li key={key}>
            The {labelOf(kind)} <RefName kind={kind} value={id} plain />
          </li>
        ))}
      </ul>
    </Notice>
  )
}
