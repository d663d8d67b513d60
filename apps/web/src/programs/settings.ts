/** What a program's `config` asks for. The server judges the program, so whatever is unclear is passed over. */
import { type FieldError, flag, type Inputs, isObject } from '@sextant/resources'
import { parseDocument } from 'yaml'

export interface Setting {
  name: string
  secret: boolean
  /** A list or a map, typed as JSON. */
  json: boolean
  /** Its default, as text. */
  fallback?: string
}

/** A top-level key that matters here, and each line up to the next one. */
const BLOCKS = /^(["']?)(?:name|config|configuration)\1 *:.*(?:\n(?:[ \t#].*|$))*/gim

/** A map whose keys may be in any letter case, as the server allows. */
function lowered(value: unknown): Inputs {
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, item]) => [key.toLowerCase(), item]))
}

function mapOf(text: string): Inputs | undefined {
  try {
    const value: unknown = parseDocument(text, { logLevel: 'silent', merge: true, uniqueKeys: false }).toJS()
    return isObject(value) ? lowered(value) : undefined
  } catch {
    return undefined
  }
}

function toSetting(name: string, given: unknown): Setting {
  const declared = isObject(given) ? lowered(given) : { default: given }
  const fallback = declared.value ?? declared.default ?? undefined
  return {
    name,
    secret: flag().safeParse(declared.secret).data === true,
    json: /^(list|array|map|object)/i.test(String(declared.type)) || typeof fallback === 'object',
    fallback: typeof fallback === 'string' ? fallback : JSON.stringify(fallback),
  }
}

export function settingsOf(source: string): Setting[] {
  if (!/config(uration)?["']? *:/i.test(source)) return []
  // The blocks alone are quick to read, and their fields stay while the rest is half typed.
  const program = mapOf((source.match(BLOCKS) ?? []).join('\n')) ?? mapOf(source)
  const config = program?.config ?? program?.configuration
  const prefix = `${String(program?.name)}:`
  const bare = Object.entries(isObject(config) ? config : {}).map(
    ([name, given]) => [name.startsWith(prefix) ? name.slice(prefix.length) : name, given] as const,
  )
  // What keeps a prefix is a provider's own setting, which Sextant does not use.
  return [...new Map(bare)].flatMap(([name, given]) => (name.includes(':') ? [] : toSetting(name, given)))
}

/** The name of the setting that an error is about. */
export function settingOf({ path }: FieldError): string | undefined {
  return /^config\.(.+)/s.exec(path)?.[1]
}

/** An empty field leaves the default in force. */
export function configOf(settings: Setting[], typed: Map<string, string>): Inputs {
  return Object.fromEntries(
    settings.flatMap(({ name }) => (typed.get(name) ? [[name, typed.get(name)]] : [])),
  )
}
