/** The `fn::` functions. Each takes its argument already worked out. */
import type { Inputs } from '@sextant/resources'

import { spelled } from './document.ts'
import { Fault } from './findings.ts'
import { lookupOf, LOOKUPS } from './tokens.ts'
import { isPlain, joinText, PortOf, settled } from './values.ts'

/** Answers with the result, or with why there is none. */
export type LookUp = (name: string, args: Inputs) => Promise<Inputs | string>

function textOf(value: unknown, usage: string): string {
  const text = settled(value)
  if (typeof text !== 'string') throw new Fault(usage)
  return text
}

function pairOf(argument: unknown, usage: string): [unknown, unknown] {
  if (!Array.isArray(argument) || argument.length !== 2) throw new Fault(usage)
  return [argument[0], argument[1]]
}

const FUNCTIONS: Record<string, (argument: unknown) => unknown> = {
  secret: (argument) => argument,
  toJSON: (argument) => JSON.stringify(settled(argument)),
  toBase64(argument) {
    const bytes = new TextEncoder().encode(textOf(argument, 'fn::toBase64 takes text.'))
    return btoa(Array.from(bytes, (byte) => String.fromCodePoint(byte)).join(''))
  },
  join(argument) {
    const usage = 'fn::join takes a separator and a list.'
    const [separator, items] = pairOf(argument, usage)
    if (!Array.isArray(items)) throw new Fault(usage)
    return joinText(items.flatMap((item: unknown, index) => (index > 0 ? [separator, item] : [item])))
  },
  split(argument) {
    const usage = 'fn::split takes a separator and a text.'
    const [separator, text] = pairOf(argument, usage)
    return textOf(text, usage).split(textOf(separator, usage))
  },
  select(argument) {
    const usage = 'fn::select takes a position and a list that is long enough.'
    const [index, items] = pairOf(argument, usage)
    const item: unknown = Array.isArray(items) ? items[Number(settled(index))] : undefined
    if (item === undefined) throw new Fault(usage)
    return item
  },
}

export function property(of: unknown, name: string): unknown {
  const key = isPlain(of) ? spelled(Object.keys(of), name) : undefined
  return isPlain(of) && key !== undefined ? of[key] : undefined
}

async function invoke(token: string, args: unknown, lookUp: LookUp): Promise<unknown> {
  const name = lookupOf(token)
  if (!name) throw new Fault(`The function ${token} is not supported. The lookups are ${LOOKUPS.join(', ')}.`)
  const given = args ?? {}
  if (!isPlain(given)) throw new Fault('Give the arguments as names and their values.')
  if (name === 'getPort') return { id: new PortOf(given), portId: new PortOf(given) }
  const found = await lookUp(name, settled(given) as Inputs)
  if (typeof found === 'string') throw new Fault(`${name}: ${found}`)
  return found
}

/** Before its argument is worked out, so that an unsupported function is named whatever else is wrong. */
export function functionOf(key: string, lookUp: LookUp): (argument: unknown) => unknown {
  const name = key.slice('fn::'.length)
  const simple = FUNCTIONS[spelled(Object.keys(FUNCTIONS), name) ?? '']
  if (simple) return simple
  if (name.includes(':')) return (args) => invoke(name, args, lookUp)
  if (name.toLowerCase() !== 'invoke') {
    const all = ['invoke', ...Object.keys(FUNCTIONS)].join(', ')
    throw new Fault(`The function ${key} is not supported. These are: ${all}.`)
  }
  return async (call) => {
    const token = textOf(property(call, 'function'), 'fn::invoke needs its function.')
    const result = await invoke(token, property(call, 'arguments'), lookUp)
    const part = property(call, 'return')
    if (typeof part !== 'string') return result
    if (property(result, part) === undefined) throw new Fault(`The result of ${token} has no ${part}.`)
    return property(result, part)
  }
}
