import { type ComponentProps, useRef } from 'react'

import { Button } from '../../ui/Button.tsx'

interface Props extends ComponentProps<typeof Button> {
  takes: 'file' | 'files' | 'folder'
  onFiles: (files: File[]) => void
}

export function Chooser({ takes, onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <Button size="small" {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={takes === 'files'}
        {...(takes === 'folder' && { webkitdirectory: '' })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])]
          target.value = ''
          if (files.length > 0) onFiles(files)
        }}
      />
    </>
  )
}
