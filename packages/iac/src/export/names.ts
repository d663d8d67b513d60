/** Logical names that read well, and are valid and unique in every language. */

const RESERVED =
  `arguments await break case catch class config const continue debugger default delete do else enum eval
  export exports extends false finally fn for function globalthis if implements import in instanceof interface
  let module new null openstack package private protected public pulumi require return static super switch this
  throw true try typeof undefined var void while with yield`.split(/\s+/)

const MAX_WORDS = 10

export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
  return (plain.toLowerCase().match(/[a-z\d]{1,40}/g) ?? []).slice(0, MAX_WORDS)
}

export const snakeCase = (name: string): string => name.replaceAll(/[A-Z]/g, '_$&').toLowerCase()

export function camelCase(words: string[]): string {
  return words.join('-').replaceAll(/-(.)/g, (_, letter: string) => letter.toUpperCase())
}

export class Names {
  readonly #taken = new Set(RESERVED)
  /** The last number given to each name. */
  readonly #counts = new Map<string, number>()

  /** `sort` says what it is, where `wish` alone will not do. */
  take(wish: string[], sort: string[] = []): string[] {
    const isValid = /^[a-z]/.test(wish[0] ?? '')
    const long = isValid ? [...wish, ...sort] : [...sort, ...wish]
    let words = isValid && !this.#taken.has(wish.join('')) ? wish : long
    while (this.#taken.has(words.join(''))) {
      const count = (this.#counts.get(long.join('')) ?? 1) + 1
      this.#counts.set(long.join(''), count)
      words = [...long, String(count)]
    }
    this.#taken.add(words.join(''))
    return words
  }
}
