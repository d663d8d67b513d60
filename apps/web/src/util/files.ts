/** A name that every file system takes and that needs no quoting in a shell. */
export function safeFileName(name: string, fallback: string): string {
  const safe = name.replaceAll(/[^\w.-]+/g, '-').slice(0, 100)
  return safe.replaceAll(/^[.-]+|[.-]+$/g, '') || fallback
}

export function saveFile(name: string, text: string) {
  const anchor = document.createElement('a')
  // With a text type, browsers add an extension of their own.
  anchor.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  anchor.download = name
  anchor.click()
  // Safari reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000)
}
