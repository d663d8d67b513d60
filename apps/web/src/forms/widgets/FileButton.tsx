import { formatAmount } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { Upload } from 'lucide-react'
import { useRef } from 'react'

import { Button } from '../../ui/Button.tsx'
import { readText } from '../../util/files.ts'

/** More than any field takes. Its own rule judges the rest, and a disk image does not freeze the page. */
const READ_AT_MOST = 2 ** 20

/** Reads a file as if it had been pasted. */
export function FileButton({ label, onText }: { label: string; onText: (text: string) => void }) {
  const chooser = useRef<HTMLInputElement>(null)
  const reading = useMutation({
    gcTime: 0,
    mutationFn: async (file: File) => {
      if (file.size > READ_AT_MOST)
        throw new Error(`${file.name} is too large for this field: ${formatAmount(file.size, 'bytes')}.`)
      if (file.size === 0) throw new Error(`${file.name} is empty.`)
      onText(await readText(file))
    },
  })
  return (
    <>
      <Button size="small" onClick={() => chooser.current?.click()}>
        <Upload className="size-3.5" />
        {label}
      </Button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0]
          if (file) reading.mutate(file)
          target.value = ''
        }}
      />
      {reading.error && (
        <p role="alert" className="w-full text-xs font-medium wrap-anywhere text-bad">
          {reading.error.message}
        </p>
      )}
    </>
  )
}
