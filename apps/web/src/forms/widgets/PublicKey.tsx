import { useMutation } from '@tanstack/react-query'
import { KeyRound, Upload } from 'lucide-react'
import { useRef } from 'react'
import { useFormContext } from 'react-hook-form'

import { problemOf } from '../../api/client.ts'
import { Button } from '../../ui/Button.tsx'
import { ShellLine } from '../../ui/Copy.tsx'
import { Notice, ProblemNotice } from '../../ui/Notice.tsx'
import { safeFileName, saveFile } from '../../util/files.ts'
import type { WidgetProps } from '../form-facts.ts'

/** Far more than any key: the field's own rule refuses it, and a disk image does not freeze the page. */
const READ_AT_MOST = 65_536

export function PublicKey({ value, onChange, control }: WidgetProps) {
  const { getValues } = useFormContext<{ name?: string }>()
  const chooser = useRef<HTMLInputElement>(null)
  const reading = useMutation({
    gcTime: 0,
    mutationFn: async (file: File) => onChange((await file.slice(0, READ_AT_MOST).text()).trim()),
  })
  const making = useMutation({
    gcTime: 0,
    mutationFn: async () => {
      const { getKeys } = await import('micro-key-producer/ssh.js')
      const file = safeFileName(getValues('name') ?? '', 'id_ed25519')
      const { publicKey, privateKey } = getKeys(crypto.getRandomValues(new Uint8Array(32)), file)
      saveFile(file, privateKey)
      onChange(publicKey)
      return { file, publicKey, privateKey }
    },
  })
  const made = making.data?.publicKey === value ? making.data : undefined
  const error = making.error ?? reading.error

  return (
    <div className="space-y-2">
      <textarea
        {...control}
        rows={4}
        spellCheck={false}
        placeholder="Paste a public key, such as the contents of ~/.ssh/id_ed25519.pub"
        className="control code block py-2 break-all"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <div className="flex flex-wrap gap-2">
        <Button busy={making.isPending} onClick={() => making.mutate()}>
          <KeyRound className="size-3.5" />
          Generate a new key
        </Button>
        <Button onClick={() => chooser.current?.click()}>
          <Upload className="size-3.5" />
          Choose a .pub file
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
      </div>
      {error && <ProblemNotice problem={problemOf(error)} />}
      {made && (
        <Notice tone="good" announce="status" title={`The private key was saved as ${made.file}`}>
          <div className="space-y-2">
            <p>
              It was made in this browser and is sent nowhere, so that file is the only copy. SSH refuses a
              key that others can read, so run:
            </p>
            <ShellLine command={`chmod 600 ${made.file}`} />
            <Button size="small" onClick={() => saveFile(made.file, made.privateKey)}>
              Download again
            </Button>
          </div>
        </Notice>
      )}
    </div>
  )
}
