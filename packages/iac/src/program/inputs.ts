/** Fits a resource's properties to its kind's declaration. */
import {
  checkPatch,
  type Field,
  type Inputs,
  type Kind,
  lineAt,
  nestedFields,
  type Path,
  type ProgramResource,
  refOf,
  SECRET,
} from '@sextant/resources'

import { spelled } from './document.ts'
import type { Declared } from './evaluate.ts'
import type { Findings } from './findings.ts'
import type { Draft } from './resource.ts'
import { FAILED, isPlain, Output, PortOf, Unset } from './values.ts'

/** The provider takes these as properties, and does nothing with them. */
const IDLE: Record<string, string[] | undefined> = {
  instance: ['computeInstanceId'],
  // These steer the provider's own download, and here the cloud always does that.
  image: ['webDownload', 'imageCachePath'],
  stack:
    'capabilities creationTime description notificationTopics outputs status statusReason templateDescription updatedTime'.split(
      ' ',
    ),
}

const WHY_NOT: Record<string, string | undefined> = {
  'image.localFilePath':
    ' Sextant reads no file that a program names. Upload the image and import it, or give imageSourceUrl.',
}

const isBlank = (value: unknown) =>
  value === undefined || value === null || (typeof value === 'string' && value.trim() === '')

export function toResource(
  draft: Draft,
  kind: Kind,
  declared: Map<string, Declared>,
  findings: Findings,
): ProgramResource {
  const { type: _type, properties, blame: _blame, warn: _warn, ...rest } = draft
  const resource: ProgramResource = { ...rest, kind: kind.name, inputs: {}, holes: [], unset: [] }
  const blame = (path: string, message: string) =>
    findings.add(`resources.${draft.key}.${path}`, lineAt(draft, path), message)
  /** The places whose value cannot be checked yet, or has already been found wanting. */
  const unchecked = new Set<string>()
  const masks = new Map<string, Unset>()

  function output(value: Output, path: Path, ref?: Field['ref']): unknown {
    const { key = '', output: [name, ...deeper] = [] } = value.lone ?? {}
    const isItself = ['id', 'name', 'address', undefined].includes(name as string) && deeper.length === 0
    const type = declared.get(key)?.type
    if (ref && isItself && typeof type === 'object' && type.name === ref.kind)
      return { $ref: key, output: 'id' }
    if (value.known !== undefined) {
      resource.after.push(...value.keys.filter((each) => each !== draft.key))
      return value.known
    }
    unchecked.add(path.join('.'))
    if (value.parts.some((part) => typeof part === 'object' && part.output.length === 0))
      blame(path.join('.'), `Name one of its outputs, as in \${${value.keys[0]}.id}.`)
    resource.holes.push({ path, parts: value.parts })
    return String(value)
  }

  function fit(value: unknown, path: Path, fields: Field[], ref?: Field['ref']): unknown {
    if (value instanceof Output) return output(value, path, ref)
    if (value instanceof Unset) {
      masks.set(path.join('.'), value)
      resource.unset.push({ config: value.name, line: value.line })
      return SECRET
    }
    if (value instanceof PortOf)
      blame(path.join('.'), 'getPort serves only as the portId of a FloatingIpAssociate.')
    if (value instanceof PortOf || value === FAILED) {
      unchecked.add(path.join('.'))
      return ''
    }
    if (Array.isArray(value)) return value.map((item, index) => fit(item, [...path, index], fields, ref))
    if (!isPlain(value)) return value
    if (fields.length > 0) return block(value, path, fields)
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, fit(item, [...path, key], [])]),
    )
  }

  function block(values: Inputs, path: Path, fields: Field[]): Inputs {
    const names = fields.map((each) => each.name)
    const given = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [spelled(names, name) ?? name, value]),
    )
    const entries = Object.entries(given).flatMap(([name, value]): [string, unknown][] => {
      const field = fields.find((each) => each.name === name)
      const at = [...path, name]
      if (!field && !(path.length === 0 && spelled(IDLE[kind.name] ?? [], name)))
        blame(
          at.join('.'),
          `The property ${at.join('.')} is not supported for ${kind.plural}.${WHY_NOT[`${kind.name}.${name}`] ?? ''}`,
        )
      if (!field || isBlank(value)) return []
      // Some providers spell a single block as a list of one.
      const sole: unknown =
        field.shape.type === 'object' && Array.isArray(value) && value.length === 1 ? value[0] : value
      const ref = refOf(fields, field, {
        ...given,
        ...(field.refBy && { [field.refBy]: String(given[field.refBy]).toLowerCase() }),
      })
      return [[name, fit(sole, at, nestedFields(field.shape), ref)]]
    })
    return Object.fromEntries(entries)
  }

  resource.inputs = block(properties, [], kind.inputFields)
  // Pulumi names a resource after its logical name. One that is imported keeps the name that it has.
  const needsName = kind.inputFields.some((each) => each.name === 'name' && each.required) && !draft.importId
  if (needsName) resource.inputs.name ??= draft.name

  const unmasked = Object.fromEntries(Object.entries(resource.inputs).filter(([name]) => !masks.has(name)))
  for (const { path, message } of checkPatch(kind, unmasked).errors ?? []) {
    const mask = masks.get(path)
    if (mask) findings.add(`config.${mask.name}`, mask.line, `Give ${mask.name} a value.`)
    else if (!unchecked.has(path)) blame(path, message)
  }
  return { ...resource, after: [...new Set(resource.after)] }
}
