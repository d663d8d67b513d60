import type { Address } from '@sextant/resources'

import { CopyButton } from '../../../ui/Copy.tsx'
import { WordSkeleton } from '../../../ui/Skeleton.tsx'
import { useReferenced } from '../../../values/RefName.tsx'
import { PropertyRow } from '../PropertyRow.tsx'
import type { Subject } from './Extras.tsx'
import { sshCommand } from './ssh-command.ts'

const textOf = (value: unknown) => (typeof value === 'string' ? value : '')

export function Ssh({ resource: { inputs, outputs } }: Subject) {
  const { addresses = [], volumes = [] } = outputs as { addresses?: Address[]; volumes?: string[] }
  const own = textOf(inputs.imageId ?? inputs.imageName)
  // An instance that boots from a volume has no image, but its volume may remember one.
  const volume = useReferenced('volume', own ? '' : textOf(volumes[0]))
  const image = useReferenced('image', own || textOf(volume.row?.imageId))
  const command = sshCommand(addresses, outputs.accessIpV4, image.row)
  if (!command) return null
  return (
    <PropertyRow label="SSH">
      {volume.pending || image.pending ? (
        <WordSkeleton />
      ) : (
        <span className="inline-flex items-start gap-1 align-top">
          <code className="code rounded bg-hover px-1.5 leading-5">{command}</code>
          <CopyButton text={command} label="Copy SSH command" />
        </span>
      )}
    </PropertyRow>
  )
}
