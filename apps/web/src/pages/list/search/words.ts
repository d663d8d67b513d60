/** The words that can stand before a colon. */
import { aliasesOf, fieldsCalled, type Kind, optionalColumns, parseSearch } from '@sextant/resources'

/** The short names first. A field that has one is not offered again, nor one that nobody matches exactly. */
export function filterWords(kind: Kind): string[] {
  const aliases = aliasesOf(kind)
  const covered = aliases.flatMap((alias) => fieldsCalled(kind, alias))
  const fields = optionalColumns(kind).filter(
    (field) =>
      !covered.includes(field.name) &&
      !['time', 'rule', 'usage', 'capacity'].includes(field.format ?? '') &&
      (!kind.inputFields.includes(field) || kind.columns.includes(field)),
  )
  return [...(kind.hasStatus ? ['status'] : []), ...aliases, 'name', ...fields.map(({ name }) => name)]
}

/** A field whose value is still to be typed would match nothing, and empty the list meanwhile. */
export function withoutOpenField(kind: Kind, q = ''): string | undefined {
  const open = /(?:^|\s)-?(\w+):$/.exec(q)
  return (open?.[1] && fieldsCalled(kind, open[1]).length > 0 ? q.slice(0, open.index) : q) || undefined
}

/** The first word that looks like a field and is none. Addresses have colons too. */
export function unknownField(kind: Kind, q: string): string | undefined {
  return parseSearch(kind, q)
    .filter(({ fields }) => fields.length === 0)
    .map(({ text }) => /^-?([a-z]\w*):(?![:/])/i.exec(text)?.[1])
    .find((word) => word && !/^[\da-f]{1,4}$/i.test(word) && fieldsCalled(kind, word).length === 0)
}
