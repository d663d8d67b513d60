/** The sizes and the nesting are Heat's defaults. The rest keeps a wrong folder or a hostile file from costing time. */
export const LIMITS = {
  fileBytes: 512 * 1024,
  totalBytes: 1024 * 1024,
  files: 200,
  nesting: 5,
  aliases: 1000,
  /** Values in one document, with its aliases written out. A text counts once for every 20 characters. */
  values: 100_000,
  /** Of maps and lists inside each other. */
  depth: 64,
}

export const bytesOf = (text: string): number => new TextEncoder().encode(text).length

export const inKiB = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString('en')} KiB`
