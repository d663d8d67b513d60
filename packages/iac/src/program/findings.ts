import type { FieldError } from '@sextant/resources'

/** Something wrong with one value. Reading goes on with the next. */
export class Fault extends Error {}

/** Something that makes the rest unreadable. */
export class Fatal extends Error {
  readonly line: number

  constructor(line: number, message: string) {
    super(message)
    this.line = line
  }
}

const MAX_ERRORS = 200

export class Findings {
  readonly warnings = new Set<string>()
  readonly #errors = new Map<string, Required<FieldError>>()

  add(path: string, line: number, message: string): void {
    if (this.#errors.size < MAX_ERRORS)
      this.#errors.set(`${line} ${path} ${message}`, { path, message, line })
  }

  get errors(): FieldError[] {
    return [...this.#errors.values()].toSorted((a, b) => a.line - b.line)
  }
}
