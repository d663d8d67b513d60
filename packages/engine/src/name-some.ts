const MOST_NAMED = 10

/** As in "a, b, and 3 more". */
export function nameSome(names: string[]): string {
  const more = names.length - MOST_NAMED
  return new Intl.ListFormat('en').format([
    ...names.slice(0, MOST_NAMED),
    ...(more > 0 ? [`${more} more`] : []),
  ])
}
