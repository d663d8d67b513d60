/** Works out the values of a program, each once. */
import { type Kind, nestedFields, type Path } from '@sextant/resources'

import { child, type Entry, spelled } from './document.ts'
import { pathText, splitText } from './expressions.ts'
import { Fatal, Fault, type Findings } from './findings.ts'
import { functionOf, type LookUp, property } from './functions.ts'
import { FAILED, isPlain, joinText, leavesOf, Output, Unset } from './values.ts'

export interface Declared {
  key: string
  name: string
  entry: Entry
  /** Undefined for a type that is not supported. */
  type?: Kind | 'rule'
}

interface Scope {
  /** Config, and what Pulumi itself provides. */
  constants: Map<string, unknown>
  variables: Map<string, Entry>
  resources: Map<string, Declared>
  lookUp: LookUp
}

/** Variables that use each other twice over can stand for more than any memory holds. */
const MAX_SIZE = 20_000_000
const MAX_CHAIN = 200

function stepInto(value: unknown, step: Path[number]): unknown {
  if (value instanceof Output && value.lone)
    return new Output([{ ...value.lone, output: [...value.lone.output, step] }])
  return Array.isArray(value) && typeof step === 'number' ? value[step] : property(value, String(step))
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return 10 + value.length
  const inner = typeof value === 'object' && value !== null ? Object.entries(value).flat() : []
  return inner.reduce<number>((sum, item) => sum + sizeOf(item), 10)
}

export class Evaluator {
  readonly #scope: Scope
  readonly #findings: Findings
  readonly #done = new Map<Entry, unknown>()
  readonly #open = new Set<Entry>()
  #size = 0

  constructor(scope: Scope, findings: Findings) {
    this.#scope = scope
    this.#findings = findings
  }

  /** One at a time, since a circle shows as a value that is still open. */
  async value(entry: Entry, path: string): Promise<unknown> {
    if (this.#done.has(entry)) return this.#done.get(entry)
    if (this.#open.has(entry)) throw new Fault('This refers, in the end, to itself.')
    if (this.#open.size > MAX_CHAIN)
      throw new Fatal(entry.line, 'References may lead through at most 200 values.')
    this.#open.add(entry)
    const value = await this.#work(entry, path).catch((error: unknown) => {
      if (!(error instanceof Fault)) throw error
      this.#findings.add(path, entry.line, error.message)
      return FAILED
    })
    this.#open.delete(entry)
    this.#done.set(entry, value)
    return value
  }

  async #work({ value, line }: Entry, path: string): Promise<unknown> {
    if (typeof value === 'string') return this.#text(value, line)
    if (!(value instanceof Map) && !Array.isArray(value)) return value
    const [[key, argument] = []] = value instanceof Map && value.size === 1 ? value : []
    if (argument && key?.toLowerCase().startsWith('fn::')) return this.#call(key, argument, path)
    const items: [string, unknown][] = []
    for (const [name, item] of value.entries()) {
      const spelling = typeof name === 'string' ? await this.#key(name, item.line) : String(name)
      items.push([spelling, await this.value(item, `${path}.${name}`)])
    }
    return Array.isArray(value) ? items.map(([, item]) => item) : Object.fromEntries(items)
  }

  async #key(text: string, line: number): Promise<string> {
    const key = await this.#text(text, line)
    if (typeof key !== 'string' && typeof key !== 'number')
      throw new Fault(`The key ${text} must be known text.`)
    return String(key)
  }

  async #call(key: string, argument: Entry, path: string): Promise<unknown> {
    try {
      const run = functionOf(key, this.#scope.lookUp)
      const given = await this.value(argument, path)
      const passesThrough = key.toLowerCase() === 'fn::secret'
      const result = passesThrough || this.#areUsable(leavesOf(given)) ? await run(given) : FAILED
      return this.#counted(result, argument.line)
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      this.#findings.add(path, (child(argument, 'function') ?? argument).line, error.message)
      return FAILED
    }
  }

  #areUsable(values: unknown[]): boolean {
    const unset = values.filter((value) => value instanceof Unset)
    for (const { name, line } of unset) this.#findings.add(`config.${name}`, line, `Give ${name} a value.`)
    return unset.length === 0 && !values.includes(FAILED)
  }

  #counted(value: unknown, line: number): unknown {
    this.#size += sizeOf(value)
    if (this.#size > MAX_SIZE)
      throw new Fatal(line, 'With its references filled in, the program is too large.')
    return value
  }

  async #text(text: string, line: number): Promise<unknown> {
    const values: unknown[] = []
    for (const part of splitText(text))
      values.push(typeof part === 'string' ? part : this.#counted(await this.#follow(part), line))
    if (values.length === 1) return values[0]
    return this.#areUsable(values) ? joinText(values) : FAILED
  }

  async #follow(path: Path): Promise<unknown> {
    const { constants, variables, resources } = this.#scope
    const [given, ...rest] = path
    const maps = [resources, variables, constants]
    const name = maps.some((map) => map.has(String(given)))
      ? String(given)
      : spelled(
          maps.flatMap((map) => [...map.keys()]),
          String(given),
        )
    if (name === undefined)
      throw new Fault(`There is no resource, variable or config named ${given}. For a plain \${, write $\${.`)
    const [resource, variable] = [resources.get(name), variables.get(name)]
    if (resource) return this.#output(resource, rest)
    const root = variable ? await this.value(variable, `variables.${name}`) : constants.get(name)
    const found = rest.reduce<unknown>(
      (value, step) => (value === FAILED ? value : stepInto(value, step)),
      root,
    )
    if (found === undefined) throw new Fault(`${pathText(path)} has no value.`)
    return found
  }

  async #output({ key, type, entry }: Declared, [first, ...rest]: Path): Promise<unknown> {
    if (!type) return FAILED
    if (first === undefined) return new Output([{ key, output: [] }])
    if (type === 'rule') throw new Fault(`${key} becomes part of its group, and has no outputs of its own.`)
    const fields = [...type.inputFields, ...type.outputFields]
    const name = spelled(['id', 'name', ...fields.map((each) => each.name)], String(first))
    if (!name) throw new Fault(`${key} has no output named ${first}.`)
    const field = fields.find((each) => each.name === name)
    const inner = field ? nestedFields(field.shape).map((each) => each.name) : []
    const steps = rest.map((step) => (typeof step === 'string' ? (spelled(inner, step) ?? step) : step))

    const written = child(child(entry, 'properties'), name)
    const root = written && (await this.value(written, `resources.${key}.${name}`))
    const known = steps.reduce<unknown>(
      (value, step) => (value === FAILED ? value : stepInto(value, step)),
      root,
    )
    if (known === FAILED || known instanceof Unset || known instanceof Output) return known
    // A reference may be written as a name, while its output is always an id.
    const isLiteral =
      !field?.ref &&
      inner.length === 0 &&
      !leavesOf(known).some((leaf) => typeof leaf === 'object' && !isPlain(leaf))
    return new Output([{ key, output: [name, ...steps] }], isLiteral ? known : undefined)
  }
}
