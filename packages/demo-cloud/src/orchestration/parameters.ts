/** The types and constraints of parameters. */
import type { Definition } from './model.ts'
import { dictOf, isNil, isTrue, listOf, mapValues, own, refuse, textOf, type Dict } from './values.ts'

export const MASK = '******'

/** Says what is wrong with a value under a custom constraint. */
export type CustomCheck = (constraint: string, value: string) => string | undefined

interface ParameterType {
  label: string
  /** Stands in for a value that comes from a resource not yet made. */
  blank: unknown
  read(value: unknown, invalid: (reason: string) => never): unknown
}

const TYPES: Record<string, ParameterType> = {
  string: {
    label: 'String',
    blank: '',
    read: (value, invalid) => (typeof value === 'object' ? invalid('Value must be a string') : textOf(value)),
  },
  number: {
    label: 'Number',
    blank: 0,
    read: (value, invalid) =>
      textOf(value).trim() !== '' && Number.isFinite(Number(textOf(value)))
        ? Number(value)
        : invalid(`could not convert string to float: '${textOf(value)}'`),
  },
  boolean: {
    label: 'Boolean',
    blank: false,
    read: (value, invalid) =>
      isTrue(value) ||
      (!/^(f|false|off|n|no|0)$/i.test(textOf(value)) && invalid(`Unrecognized value '${textOf(value)}'`)),
  },
  comma_delimited_list: {
    label: 'CommaDelimitedList',
    blank: [],
    read: (value) =>
      Array.isArray(value) ? value.map(textOf) : value === '' ? [] : textOf(value).split(','),
  },
  json: {
    label: 'Json',
    blank: {},
    read(value, invalid): unknown {
      try {
        return typeof value === 'string' && value !== '' ? JSON.parse(value) : value
      } catch {
        return invalid('Value must be valid JSON')
      }
    },
  },
}

export const typeOf = (schema: Dict): ParameterType =>
  own(TYPES, textOf(schema.type)) ?? refuse(`Invalid type (${textOf(schema.type)})`, 'InvalidSchemaError')

function outside(size: number, rule: unknown, subject: string): string | undefined {
  const { min, max } = dictOf(rule)
  if (size >= Number(min ?? -Infinity) && size <= Number(max ?? Infinity)) return undefined
  return `${subject} is out of range (min: ${textOf(min ?? 'None')}, max: ${textOf(max ?? 'None')})`
}

function matches(pattern: string, text: string): boolean {
  try {
    return new RegExp(`^(?:${pattern})$`).test(text)
  } catch {
    return refuse(`The demo cloud cannot read the pattern ${pattern}.`)
  }
}

function breach(constraint: Dict, value: unknown, custom: CustomCheck): string | undefined {
  const { length, range, modulo, allowed_values, allowed_pattern, custom_constraint } = constraint
  const text = textOf(value)
  if (length) {
    const size = typeof value === 'object' ? Object.keys(value ?? {}).length : Array.from(text).length
    return outside(size, length, `length (${size})`)
  }
  if (range) return outside(Number(value), range, text)
  if (modulo) {
    const { step, offset } = dictOf(modulo)
    if ((Number(value) - Number(offset)) % Number(step) === 0) return undefined
    return `${text} is not a multiple of ${textOf(step)} from ${textOf(offset)}`
  }
  if (allowed_values) {
    const allowed = listOf(allowed_values).map(textOf)
    if (listOf(value).every((each) => allowed.includes(textOf(each)))) return undefined
    return `"${text}" is not an allowed value [${allowed.join(', ')}]`
  }
  if (allowed_pattern) {
    const pattern = textOf(allowed_pattern)
    return matches(pattern, text) ? undefined : `"${text}" does not match pattern "${pattern}"`
  }
  return listOf(value)
    .map((each) => custom(textOf(custom_constraint), textOf(each)))
    .find(Boolean)
}

/** Every parameter's value. Constraints are checked only if `custom` is given. */
export function parameterValues(
  schemas: Record<string, Dict>,
  { parameters, parameter_defaults }: Definition['environment'],
  custom?: CustomCheck,
): Dict {
  const unknown = Object.keys(parameters).find((name) => !Object.hasOwn(schemas, name))
  if (unknown !== undefined)
    refuse(`The Parameter (${unknown}) was not defined in template.`, 'UnknownUserParameter')
  return mapValues(schemas, (schema, name) => {
    const invalid = (reason: string) => refuse(`Parameter '${name}' is invalid: ${reason}`)
    const given = own(parameters, name) ?? own(parameter_defaults, name) ?? schema.default
    if (isNil(given)) {
      if (Object.hasOwn(parameters, name)) return typeOf(schema).blank
      refuse(`The Parameter (${name}) was not provided.`, 'UserParameterMissing')
    }
    const value = typeOf(schema).read(given, invalid)
    for (const constraint of listOf(schema.constraints).map(dictOf)) {
      const reason = custom && breach(constraint, value, custom)
      if (reason) invalid(textOf(constraint.description) || reason)
    }
    return value
  })
}

export function reported(schema: Dict, value: unknown): string {
  if (isTrue(schema.hidden)) return MASK
  return schema.type === 'comma_delimited_list' ? listOf(value).map(textOf).join(',') : textOf(value)
}

/** A parameter as `/validate` describes it. */
export function describeParameter(schema: Dict, name: string, fallback: unknown): Dict {
  const constraints = listOf(schema.constraints).map(dictOf)
  const rules: Dict = Object.fromEntries(constraints.flatMap((each) => Object.entries(each)))
  return {
    Type: typeOf(schema).label,
    Label: schema.label ?? name,
    Description: schema.description ?? '',
    NoEcho: String(isTrue(schema.hidden)),
    Default: fallback ?? schema.default,
    MinLength: dictOf(rules.length).min,
    MaxLength: dictOf(rules.length).max,
    MinValue: dictOf(rules.range).min,
    MaxValue: dictOf(rules.range).max,
    Step: dictOf(rules.modulo).step,
    Offset: dictOf(rules.modulo).offset,
    AllowedValues: rules.allowed_values,
    AllowedPattern: rules.allowed_pattern,
    CustomConstraint: rules.custom_constraint,
    ConstraintDescription:
      constraints
        .flatMap((each) => each.description ?? [])
        .map(textOf)
        .join(' ') || undefined,
  }
}
