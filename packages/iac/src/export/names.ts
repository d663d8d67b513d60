/** Logical names that read well, and are valid and unique in every language. */

const RESERVED =
  `arguments await break case catch class config const continue debugger default delete do else enum eval
  export exports extends false finally fn for function globalthis if implements import in instanceof interface
  let module new null openstack package private protected public pulumi require return static super switch this
  throw true try typeof undefined var void while with yield`.split(/\s+/)

/** Whole words, and few enough that a program can take a name with its suffixes. */
const START = /^.{1,40}(?= |$)/

export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
  const words = plain.toLowerCase().match(/[a-z\d]{1,40}/g) ?? []
  return START.exec(words.join(' '))?.[0].split(' ') ?? []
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
    const suffix = wish.at(-1) === sort.at(-1) ? [] : sort
    const long = isValid ? [...wish, ...suffix] : [...sort, ...wish]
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
