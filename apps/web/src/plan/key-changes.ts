import { deepEqual, isObject, isSecret, own } from '@sextant/resources'

/** The keys of a map whose values differ. Two masks look alike whatever they hide, so `changedSecrets` names those that do. */
export function keyChanges(from: unknown, to: unknown, changedSecrets?: string[]) {
  const keys = new Set([from, to].flatMap((map) => (isObject(map) ? Object.keys(map) : [])))
  const pairs = [...keys].map((key) => ({ key, from: own(from, key), to: own(to, key) }))
  const changed = pairs.filter((pair) => !deepEqual(pair.from, pair.to) || changedSecrets?.includes(pair.key))
  const masked = pairs
    .filter((pair) => !changedSecrets && isSecret(pair.from) && isSecret(pair.to))
    .map(({ key }) => key)
  return { changed, masked, kept: pairs.length - changed.length - masked.length }
}

const either = new Intl.ListFormat('en', { type: 'disjunction' })

/** A field is listed only if it changes. So when nothing else in it does, something hidden must. */
export function describeMasked(what: string, names: string[], isOnlyChange: boolean): string | undefined {
  if (names.length === 0) return undefined
  return isOnlyChange
    ? `A ${what} changes: ${either.format(names)}.`
    : `Hidden, so not compared here: ${names.join(', ')}.`
}
