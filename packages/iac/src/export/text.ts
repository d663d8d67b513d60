/** Users' text, made safe for any of the languages. */

/** What some reader takes for the end of a line, refuses, or hides from the eye. */
const UNSEEN = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu

const WIDTH = 100

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** For the inside of double quotes. Tabs and line feeds are left as they are. */
export function escapeUnseen(text: string): string {
  return text.replaceAll(UNSEEN, (each) => (each === '\n' || each === '\t' ? each : escaped(each)))
}

/** In double quotes and on one line, with only the escapes that JSON, HCL and YAML share. */
export function quoted(text: string): string {
  return `"${escapeUnseen(text.replaceAll(/["\\]/g, '\\$&')).replaceAll('\n', '\\n').replaceAll('\t', '\\t')}"`
}

/** Whether it is lines that can be written as they are, and be indented without loss. */
export function isPlainLines(text: string): boolean {
  return /^\S.*\n/.test(text) && escapeUnseen(text) === text && !/^[^\S\n]+$/m.test(text)
}

export function oneLine(text: string): string {
  return text.replaceAll(UNSEEN, ' ').replaceAll(/\s+/g, ' ').trim()
}

/** Each note starts a line. `mark` starts a comment. */
export function commentLines(notes: string[], mark: string): string[] {
  const line = new RegExp(`\\S.{0,${WIDTH}}(?= |$)|\\S+`, 'gu')
  return notes.flatMap((note) => oneLine(note).match(line) ?? []).map((each) => `${mark} ${each}`)
}

export const indent = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`)

/** The parts that have lines, with a blank one between them. */
export function spaced(parts: string[][]): string[] {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index > 0 ? ['', ...part] : part))
}
