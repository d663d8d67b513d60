import { useState } from 'react'

import { problemOf } from '../../../api/client.ts'
import { FileButton } from '../../../forms/widgets/FileButton.tsx'
import { Button } from '../../../ui/Button.tsx'
import { CopyButton } from '../../../ui/Copy.tsx'
import { Labelled } from '../../../ui/Labelled.tsx'
import { Notice } from '../../../ui/Notice.tsx'
import { popups } from '../../../ui/popups.ts'
import { decrypt } from '../../../util/rsa.ts'
import { PropertyRow } from '../PropertyRow.tsx'
import type { Subject } from './Extras.tsx'

const Modal = popups.part((parts) => parts.Modal)

export function Password({ resource: { name, inputs, outputs } }: Subject) {
  const [open, setOpen] = useState(false)
  const { passwordData } = outputs
  if (typeof passwordData !== 'string' || passwordData === '') return null
  return (
    <PropertyRow label="Windows password">
      <Button size="small" className="-my-1" onClick={() => setOpen(true)}>
        Decrypt password
      </Button>
      {open && (
        <Decryption
          name={name}
          keyPair={inputs.keyPair}
          encrypted={passwordData}
          onClose={() => setOpen(false)}
        />
      )}
    </PropertyRow>
  )
}

interface Props {
  name: string
  keyPair: unknown
  encrypted: string
  onClose: () => void
}

function Decryption({ name, keyPair, encrypted, onClose }: Props) {
  const [pasted, setPasted] = useState('')
  const [{ password, error }, setOutcome] = useState<{ password?: string; error?: string }>({})

  function attempt(key: string) {
    try {
      setOutcome({ password: decrypt(key, encrypted) })
      setPasted('')
    } catch (cause) {
      setOutcome({ error: problemOf(cause).detail })
    }
  }

  const done = password !== undefined
  const buttons = (
    <>
      <Button onClick={onClose}>Close</Button>
      {!done && (
        <Button variant="primary" onClick={() => attempt(pasted)}>
          Decrypt
        </Button>
      )}
    </>
  )
  return (
    <Modal title={`The password of ${name}`} onClose={onClose} buttons={buttons}>
      {done ? (
        <Notice tone="good" announce="status" title="Decrypted in this browser">
          <p className="flex items-center gap-1">
            <code className="font-mono whitespace-pre-wrap">{password}</code>
            <CopyButton text={password} label="Copy password" />
          </p>
        </Notice>
      ) : (
        <>
          <p className="text-muted">
            It is encrypted to {typeof keyPair === 'string' ? `the key pair ${keyPair}` : 'its key pair'}. The
            private key is used in this browser, and is sent nowhere.
          </p>
          <Labelled label="Private key">
            {(control) => (
              <textarea
                {...control}
                rows={5}
                spellCheck={false}
                autoComplete="off"
                placeholder="Paste an RSA private key"
                className="control code block py-2 break-all"
                value={pasted}
                onChange={({ target }) => setPasted(target.value)}
              />
            )}
          </Labelled>
          <FileButton label="Choose a key file" onText={attempt} />
          {error && (
            <Notice tone="bad" announce="alert">
              {error}
            </Notice>
          )}
        </>
      )}
    </Modal>
  )
}
