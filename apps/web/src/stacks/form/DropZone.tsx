import { inKiB, LIMITS } from '@sextant/resources/heat'
import { useMutation } from '@tanstack/react-query'
import { FolderOpen, Upload } from 'lucide-react'

import { useFileDrop } from '../../forms/use-file-drop.ts'
import { Notice } from '../../ui/Notice.tsx'
import { cx } from '../../util/cx.ts'
import { Chooser } from './Chooser.tsx'
import type { Arrival } from './draft.ts'
import { AT_ONCE, fromChooser, fromDrop } from './gather.ts'

const figure = (amount: number) => amount.toLocaleString('en')

export const LIMITS_TEXT =
  `A stack takes ${LIMITS.files} files of up to ${inKiB(LIMITS.fileBytes)} each and ${inKiB(LIMITS.totalBytes)} in all, ` +
  `nested ${LIMITS.nesting} deep, with ${figure(LIMITS.values)} values in a file once aliases are written out. ` +
  `A folder may hold ${figure(AT_ONCE.entries)} files, and only those that are used are sent.`

export function DropZone({ hint, onArrival }: { hint: string; onArrival: (arrival: Arrival) => void }) {
  const { mutate, error, isPending } = useMutation({
    gcTime: 0,
    mutationFn: async (reading: Promise<Arrival>) => onArrival(await reading),
  })
  const hovering = useFileDrop((data) => mutate(fromDrop(data)))

  const choose = (files: File[]) => mutate(fromChooser(files))
  return (
    <>
      <div
        className={cx(
          'flex flex-wrap items-center gap-2 rounded-lg border border-dashed px-3 py-2.5',
          hovering ? 'border-accent bg-accent-tint' : 'border-edge bg-sunken',
        )}
      >
        <output className="grow basis-64 text-muted">{isPending ? 'Reading…' : hint}</output>
        <Chooser takes="folder" onFiles={choose}>
          <FolderOpen className="size-3.5" />
          Choose a folder
        </Chooser>
        <Chooser takes="files" onFiles={choose}>
          <Upload className="size-3.5" />
          Choose files
        </Chooser>
      </div>
      {error && (
        <Notice tone="bad" announce="alert">
          {error.message}
        </Notice>
      )}
    </>
  )
}
