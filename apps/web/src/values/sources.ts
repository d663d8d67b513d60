/** Reads a field of the format `source`: a main text or its address, and the files that go with it. */
import { isObject, isSecret, own } from '@sextant/resources'

export interface SourceText {
  /** Empty for the main text. */
  path: string
  /** Null for a secret. */
  text: string | null
}

export function textsOf(source: unknown): SourceText[] {
  const files = own(source, 'Files')
  const named = Object.entries(isObject(files) ? files : {}).toSorted(([a], [b]) => a.localeCompare(b, 'en'))
  const all: [string, unknown][] = [['', own(source, 'Bin') || undefined], ...named]
  return all.flatMap(([path, text]): SourceText[] =>
    typeof text === 'string' ? [{ path, text }] : isSecret(text) ? [{ path, text: null }] : [],
  )
}

/** A value of any JSON type, as one would type it. */
export function asText(value: unknown, indent?: number): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null, null, indent)
}
