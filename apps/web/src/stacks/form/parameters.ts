/** Where each parameter gets its value, and what to send for it. */
import { DEFAULT, type Inputs, isSecret, own, type Parameter, type ParameterForm } from '@sextant/resources'
import { checkValue, MASK, sameValue, typed } from '@sextant/resources/heat'

/** What the user did to a parameter: typed a text, or, without one, asked for its default. */
export interface Entry {
  name: string
  text?: string
}

export interface Circumstances {
  environment: Inputs
  /** An environment that cannot be shown may give any parameter its value. */
  hasSecretText: boolean
  /** The values that the stack was given, and those that it has from anywhere. */
  given?: unknown
  all?: unknown
  isNewEnvironment?: boolean
}

export interface Standing {
  origin: 'given' | 'environment' | 'stack' | 'default'
  value: unknown
}

/** What a parameter has if it is given nothing. */
export function fallbackOf(
  { name, hidden, default: preset }: Parameter,
  at: Circumstances,
): Standing | undefined {
  const provided = own(at.environment.parameters, name) ?? own(at.environment.parameter_defaults, name)
  if (provided !== undefined && provided !== null) return { origin: 'environment', value: provided }
  const value = own(at.all, name)
  const present = value === undefined ? undefined : ({ origin: 'stack', value } as const)
  const wasGiven = own(at.given, name) !== undefined
  if (at.hasSecretText && present && !wasGiven) return present
  if (preset !== undefined) return { origin: 'default', value: preset }
  return !wasGiven && (hidden || !at.isNewEnvironment) ? present : undefined
}

/** What a parameter has if its control is left alone. */
export function standingOf(parameter: Parameter, at: Circumstances): Standing | undefined {
  const value = own(at.given, parameter.name)
  return value === undefined ? fallbackOf(parameter, at) : { origin: 'given', value }
}

export const isFixed = ({ name, immutable }: Parameter, { all }: Circumstances): boolean =>
  immutable && own(all, name) !== undefined

export const isMasked = ({ hidden }: Parameter, standing?: Standing): boolean =>
  hidden || isSecret(standing?.value)

/** Numbers and flags go as what they are, unless that would change their spelling. */
function valueOf({ type }: Parameter, text: string): unknown {
  if (type !== 'number' && type !== 'boolean') return text
  const value = typed(type, text)
  return JSON.stringify(value) === text.trim() ? value : text.trim()
}

export function readParameter(
  parameter: Parameter,
  entry: Entry | undefined,
  at: Circumstances,
): { send?: unknown; error?: string } {
  if (isFixed(parameter, at)) return {}
  const standing = standingOf(parameter, at)
  const text = entry?.text
  if (entry && text === undefined && standing?.origin === 'given') return { send: DEFAULT }
  const masked = isMasked(parameter, standing)
  if (text === undefined || (text === '' && (masked || !standing)))
    return standing ? {} : { error: 'Enter a value.' }
  if (text === MASK) return { error: `${MASK} is Heat’s mask, and not a value.` }
  if (standing && !masked && sameValue(parameter, text, standing.value)) return {}
  const error = checkValue(parameter, text)
  return error ? { error } : { send: valueOf(parameter, text) }
}

/** A form reads dots and brackets in a control's name as a path, and a parameter's name may hold any. */
export const controlOf = (name: string): string =>
  `parameterErrors.p${name.replaceAll(/[^a-z\d]/gi, (sign) => `_${sign.charCodeAt(0)}_`)}`

/** Each parameter once: in the first group that names it, or else in a last one. */
export function groupsOf({ groups, parameters }: ParameterForm) {
  const left = new Map(parameters.map((each) => [each.name, each]))
  const take = (name: string) => {
    const parameter = left.get(name)
    left.delete(name)
    return parameter ?? []
  }
  const named = groups.map((group) => ({ ...group, parameters: group.parameters.flatMap(take) }))
  const label = named.some((group) => group.parameters.length > 0) ? 'Other parameters' : undefined
  return [...named, { label, description: undefined, parameters: [...left.values()] }].filter(
    (group) => group.parameters.length > 0,
  )
}
