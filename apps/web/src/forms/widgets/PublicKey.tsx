import { KeyRound } from 'lucide-react'
import { useState } from 'react'
import { useFormContext } from 'react-hook-form'

import { problemOf } from '../../api/client.ts'
import { Button } from '../../ui/Button.tsx'
import { ShellLine } from '../../ui/Copy.tsx'
import { Notice, ProblemNotice } from '../../ui/Notice.tsx'
import { saveFile } from '../../util/files.ts'
import type { WidgetProps } from '../form-facts.ts'
import type { KeyType } from '../ssh-keys.ts'
import { useKeyMaker } from '../use-key-maker.ts'
import { FileButton } from './FileButton.tsx'

const NO_RSA = 'Browsers make RSA keys only over HTTPS or on localhost. Choose Ed25519, or use ssh-keygen.'

export function PublicKey({ name, value, onChange, control }: WidgetProps) {
  const { getValues, trigger } = useFormContext<Record<string, string>>()
  const [type, setType] = useState<KeyType>('ed25519')
  // Nobody types a key, so it is judged as soon as it arrives.
  function enter(text: string) {
    onChange(text)
    if (text) void trigger(name)
  }
  const { making, made } = useKeyMaker(enter)
  const impossible = type === 'rsa' && !window.isSecureContext ? NO_RSA : undefined

  return (
    <div className="space-y-2">
      <textarea
        {...control}
        rows={3}
        spellCheck={false}
        placeholder="Paste a public key, such as the contents of ~/.ssh/id_ed25519.pub"
        className="control code block py-2 break-all"
        value={value}
        onChange={({ target }) => enter(target.value)}
      />
      <div className="flex flex-wrap gap-2">
        <select
          aria-label="Key type"
          className="control min-h-7 w-auto py-0"
          value={type}
          onChange={({ target }) => setType(target.value as KeyType)}
        >
          <option value="ed25519">Ed25519</option>
          <option value="rsa">RSA</option>
        </select>
        <Button
          size="small"
          busy={making.isPending}
          disabled={impossible}
          onClick={() => making.mutate({ type, name: getValues(name.replace(/\w+$/, 'name')) })}
        >
          <KeyRound className="size-3.5" />
          Generate a new key
        </Button>
        <FileButton label="Choose a .pub file" onText={(text) => enter(text.trim())} />
      </div>
      {impossible && <Notice tone="warning">{impossible}</Notice>}
      {making.error && <ProblemNotice problem={problemOf(making.error)} />}
      {made?.publicKey === value && (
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
