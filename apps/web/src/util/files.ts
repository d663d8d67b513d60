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

/**
 * UTF-8, or UTF-16 with a byte order mark. Bytes that are not text would be sent on as replacement
 * characters, so such a file is refused.
 */
export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer())
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()]
  const text = new TextDecoder(encoding).decode(bytes)
  if (text.includes('\uFFFD') || text.includes('\0'))
    throw new Error(`${file.name} is not UTF-8 text. If it is compressed, unpack it first.`)
  return text.replaceAll('\r\n', '\n')
}
