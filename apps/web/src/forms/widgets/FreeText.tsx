import { type ClipboardEvent, useEffect, useRef, useState } from 'react'

import type { ControlProps } from '../../ui/Labelled.tsx'
import { cx } from '../../util/cx.ts'

interface Props {
  /** Of these, `json`, `list` and `number` change how it looks. */
  type: string
  control: ControlProps
  masked: boolean
  placeholder?: string
  value: string
  onChange: (value: string) => void
}

/** For a value that a user's own file declares. One line, until it is given more. */
export function FreeText({ type, control, masked, placeholder, value, onChange }: Props) {
  const [pastes, setPastes] = useState(0)
  const [hadLines, setHadLines] = useState(false)
  if (!hadLines && value.includes('\n')) setHadLines(true)
  const area = useRef<HTMLTextAreaElement>(null)
  useEffect(() => {
    if (pastes > 0) area.current?.focus()
  }, [pastes])

  /** An input would drop the line ends of a key or a script. One at the end is only the copy's. */
  function keepLines(event: ClipboardEvent<HTMLInputElement>) {
    const text = event.clipboardData.getData('text').replaceAll('\r\n', '\n')
    if (!text.trim().includes('\n')) return
    event.preventDefault()
    const { selectionStart, selectionEnd } = event.currentTarget
    onChange(value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0))
    setPastes(pastes + 1)
  }

  const shared = { ...control, value, spellCheck: false, autoCapitalize: 'off' }
  if (hadLines || (type === 'json' && !masked))
    return (
      <textarea
        {...shared}
        ref={area}
        rows={Math.min(Math.max(value.split('\n').length, 2), 10)}
        placeholder={placeholder ?? (type === 'json' ? 'JSON' : undefined)}
        className={cx('control code block py-2', masked && value && '[-webkit-text-security:disc]')}
        onChange={({ target }) => onChange(target.value)}
      />
    )
  return (
    <input
      {...shared}
      type={masked ? 'password' : 'text'}
      autoComplete={masked ? 'new-password' : 'off'}
      placeholder={placeholder ?? (type === 'list' ? 'Items, with commas between them' : undefined)}
      className={cx('control', type === 'number' && 'max-w-44 tabular-nums')}
      onChange={({ target }) => onChange(target.value)}
      onPaste={keepLines}
    />
  )
}
