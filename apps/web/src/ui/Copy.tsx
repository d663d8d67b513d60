import { Check, Copy } from 'lucide-react'
import { useState } from 'react'

import { buttonClass } from './Button.tsx'

/** Says whether it worked: over plain HTTP there is no clipboard API, only the old selection command. */
export async function copyText(text: string): Promise<boolean> {
  if (window.isSecureContext) {
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    )
  }
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
  }
  document.addEventListener('copy', supply)
  const copied = document.execCommand('copy')
  document.removeEventListener('copy', supply)
  return copied
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false)
  return (
    <button
      type="button"
      aria-label={copied ? 'Copied' : label}
      title={label}
      className={`${buttonClass('quiet', 'smallIcon')} -my-0.5`}
      onClick={() => void copyText(text).then(setCopied)}
      onBlur={() => setCopied(false)}
      onPointerLeave={() => setCopied(false)}
    >
      {copied ? <Check className="size-3.5 text-good" /> : <Copy className="size-3.5" />}
    </button>
  )
}

export function ShellLine({ command }: { command: string }) {
  return (
    <div className="flex items-center justify-between gap-2 rounded-md border bg-sunken py-1.5 pr-1 pl-2.5">
      <code className="code wrap-anywhere">{command}</code>
      <CopyButton text={command} label="Copy command" />
    </div>
  )
}
