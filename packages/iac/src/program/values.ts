/** What an expression can come to, besides plain JSON. Being classes, these cannot be mistaken for a user's maps. */
import { type Hole, type Inputs, isObject } from '@sextant/resources'

import { pathText } from './expressions.ts'
import { Fault } from './findings.ts'

/** A value that comes from other resources. `known`: what it is, where the program itself says so. */
export class Output {
  readonly parts: Hole['parts']
  readonly known: unknown

  constructor(parts: Hole['parts'], known?: unknown) {
    this.parts = parts
    this.known = known
  }

  /** Its one part, if it is an output and no more. */
  get lone(): Exclude<Hole['parts'][number], string> | undefined {
    const [first, ...rest] = this.parts
    return typeof first === 'object' && rest.length === 0 ? first : undefined
  }

  get keys(): string[] {
    return this.parts.flatMap((part) => (typeof part === 'string' ? [] : part.key))
  }

  toString(): string {
    return this.parts
      .map((part) => (typeof part === 'string' ? part : `\${${pathText([part.key, ...part.output])}}`))
      .join('')
  }
}

/** A secret of `config` that has no value. */
export class Unset {
  readonly name: string
  readonly line: number

  constructor(name: string, line: number) {
    this.name = name
    this.line = line
  }
}

/** What `getPort` would find. Sextant points an address at an instance, and so never needs the port itself. */
export class PortOf {
  readonly query: Inputs

  constructor(query: Inputs) {
    this.query = query
  }
}

/** In place of a value whose fault has been reported, so that what uses it is not reported too. */
export const FAILED = Symbol('failed')

export function isPlain(value: unknown): value is Inputs {
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype
}

export function leavesOf(value: unknown): unknown[] {
  return Array.isArray(value) || isPlain(value) ? Object.values(value).flatMap(leavesOf) : [value]
}

/** For what needs a value now, as a lookup does. */
export function settled(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(settled)
  if (isPlain(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, settled(item)]))
  if (value instanceof Output && value.known !== undefined) return value.known
  if (value instanceof Output)
    throw new Fault(
      `This needs its value before anything is changed, and ${String(value)} is not known by then.`,
    )
  if (value instanceof PortOf) throw new Fault('getPort serves only as the portId of a FloatingIpAssociate.')
  return value
}

const MAX_TEXT = 2_000_000

export function joinText(values: unknown[]): string | Output {
  const textOf = (value: unknown): string => {
    const plain = settled(value)
    if (typeof plain === 'string') return plain
    if (typeof plain === 'number' || typeof plain === 'boolean') return String(plain)
    throw new Fault('Only text, numbers and true or false can be part of a text.')
  }
  const join = () => {
    const texts = values.map(textOf)
    if (texts.reduce((sum, { length }) => sum + length, 0) > MAX_TEXT)
      throw new Fault('A text may be at most 2,000,000 characters long.')
    return texts.join('')
  }
  const outputs = values.filter((value) => value instanceof Output)
  if (outputs.length === 0) return join()
  const parts = values
    .flatMap((value) => (value instanceof Output ? value.parts : textOf(value)))
    .filter((part) => part !== '')
  return new Output(parts, outputs.every(({ known }) => known !== undefined) ? join() : undefined)
}
