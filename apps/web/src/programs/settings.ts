/** What a program's `config` asks for. The server judges the program, so whatever is unclear is passed over. */
import { type FieldError, isObject } from '@sextant/resources'
import { parseDocument } from 'yaml'

export interface Setting {
  name: string
  secret: boolean
  /** A list or a map, typed as JSON. */
  json: boolean
  /** Its default, as text. */
  fallback?: string
}

/** The top-level key, and each line up to the next one. */
const BLOCK = /^(["']?)config(?:uration)?\1 *:.*(?:\r?\n(?:[ \t#].*|$))*/gm

function valueOf(text: string): unknown {
  try {
    return parseDocument(text, { logLevel: 'silent' }).toJS()
  } catch {
    return undefined
  }
}

function toSetting([name, given]: [string, unknown]): Setting {
  const { type, secret, value, default: fallback = value } = isObject(given) ? given : { default: given }
  const isSecret = String(secret).toLowerCase() === 'true'
  const text = typeof fallback === 'string' ? fallback : JSON.stringify(fallback)
  return {
    name,
    secret: isSecret,
    json: /^(list|array|object)/i.test(String(type)) || (typeof fallback === 'object' && fallback !== null),
    fallback: fallback === null ? undefined : text,
  }
}

export function settingsOf(source: string): Setting[] {
  // The block alone is quick to read, and its fields stay while the rest is half typed.
  const whole = /^[ {]/.test(source.replace(/^(?:\s*#.*\n|\r?\n)*/, '')) && source.includes('config')
  const program = valueOf(whole ? source : (source.match(BLOCK) ?? []).join('\n'))
  if (!isObject(program)) return []
  const declared = [program.configuration, program.config].flatMap((block) =>
    isObject(block) ? Object.entries(block) : [],
  )
  return [...new Map(declared)].map(toSetting)
}

/** The name of the setting that an error is about. */
export function settingOf({ path }: FieldError): string | undefined {
  return /^config\.(.+)/s.exec(path)?.[1]
}

/** An empty field leaves the default in force. */
export function configOf(settings: Setting[], typed: Map<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    settings.flatMap(({ name, json }) => {
      const text = typed.get(name)
      return text ? [[name, json ? (valueOf(text) ?? text) : text]] : []
    }),
  )
}
