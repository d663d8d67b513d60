/** The language of a list's search box, which the server runs and the page writes and completes. */
import type { Kind } from './kind.ts'

/** Short names, each for whichever of these fields a kind has. A field that is itself so named comes first. */
const ALIASES: Record<string, string[]> = {
  zone: ['availabilityZone'],
  tag: ['allTags', 'tags'],
  flavor: ['flavorName', 'flavorId'],
  image: ['imageId', 'imageName'],
  key: ['keyPair', 'keypair'],
  ip: [
    'addresses',
    'address',
    'fixedIp',
    'fixedIps',
    'floatingIp',
    'externalIps',
    'masterAddresses',
    'nodeAddresses',
  ],
  mac: ['addresses', 'macAddress', 'mac'],
}

/** A comma in one of these is part of the value, and does not list choices. */
const FREE_TEXT = ['name', 'description']

const TERM = /(?:(-?)(\w+):)?(?:"([^"]*)"|(\S+))/g

export interface Term {
  /** As it was typed. */
  text: string
  /** The fields to look in, for an exact value. None: anywhere in the row, for a part of a value. */
  fields: string[]
  /** In lower case. Any one will do. */
  values: string[]
  negated: boolean
}

export function fieldNames(kind: Kind): string[] {
  const declared = [...kind.inputFields, ...kind.outputFields].map(({ name }) => name)
  return [...new Set(['id', 'name', 'status', ...declared])]
}

/** The fields that a word before a colon stands for, in any letter case. */
export function fieldsCalled(kind: Kind, word: string): string[] {
  const names = fieldNames(kind)
  const called = word.toLowerCase()
  const own = names.filter((name) => name.toLowerCase() === called)
  if (own.length > 0 || !Object.hasOwn(ALIASES, called)) return own
  return ALIASES[called]?.filter((name) => names.includes(name)) ?? []
}

/** The short names that mean something for this kind. */
export function aliasesOf(kind: Kind): string[] {
  return Object.keys(ALIASES).filter((alias) => fieldsCalled(kind, alias).length > 0)
}

export function parseSearch(kind: Kind, q: string): Term[] {
  return [...q.matchAll(TERM)].map(([text, minus, word, quoted, bare]) => {
    const fields = word ? fieldsCalled(kind, word) : []
    // What looks like a field but is none is text: IPv6 and MAC addresses have colons too.
    const value = (word && fields.length === 0 ? text : (quoted ?? bare ?? '')).toLowerCase()
    const isList = quoted === undefined && fields.some((field) => !FREE_TEXT.includes(field))
    const choices = isList ? value.split(',').filter(Boolean) : []
    return { text, fields, values: [...new Set([value, ...choices])], negated: fields.length > 0 && !!minus }
  })
}

/** The term that finds exactly this value. */
export function filterOf(field: string, value: string): string {
  return /^[^\s,]+$/.test(value) && !value.startsWith('"') ? `${field}:${value}` : `${field}:"${value}"`
}
