/** Finds what a resource's type stands for: a built-in type or a nested template. */
import { GROUP, heatTypes, NONE } from './heat-types.ts'
import type { Definition, Resource } from './model.ts'
import { networkTypes } from './network-types.ts'
import { changedKeys, type ResourceType } from './resource-type.ts'
import { serverType } from './server-type.ts'
import { parseDocument } from './template.ts'
import { dictOf, isDict, mapValues, own, refuse, textOf, type Dict } from './values.ts'
import { volumeTypes } from './volume-types.ts'

export const MAX_RESOURCES = 1000

const TYPES = { ...heatTypes, ...networkTypes, ...volumeTypes, 'OS::Nova::Server': serverType }

export const isTemplate = (kind: string): boolean => /\.(yaml|template)$/.test(kind)
export const isNest = (kind: string): boolean => kind === GROUP || isTemplate(kind)
export const typeFor = (kind: string): ResourceType => own<ResourceType>(TYPES, kind) ?? {}

export function kindOf(type: string, { environment, files }: Definition): string {
  const seen = new Set<string>()
  let kind = type
  while (!seen.has(kind)) {
    seen.add(kind)
    kind = textOf(own(environment.resource_registry, kind) ?? kind)
  }
  if (Object.hasOwn(TYPES, kind) || (isTemplate(kind) && Object.hasOwn(files, kind))) return kind
  if (/^https?:/.test(kind))
    refuse(`The demo cloud fetches nothing, so it cannot read ${kind}. Send it as a file.`)
  if (isTemplate(kind)) refuse(`Could not fetch remote template "${kind}": it is not among the files.`)
  return refuse(
    `The Resource Type (${kind}) could not be found. The demo cloud has only ${Object.keys(TYPES).join(', ')}.`,
  )
}

function groupTemplate({ count = 1, resource_def, index_var = '%index%' }: Dict): Dict {
  const length = Number(count)
  if (!Number.isInteger(length) || length < 0 || length > MAX_RESOURCES)
    refuse(`Property error: count: ${textOf(count)} is out of range (min: 0, max: ${MAX_RESOURCES})`)
  const numbered = (value: unknown, index: number): unknown => {
    if (typeof value === 'string') return value.replaceAll(textOf(index_var), String(index))
    if (Array.isArray(value)) return value.map((each) => numbered(each, index))
    return isDict(value) ? mapValues(value, (each) => numbered(each, index)) : value
  }
  const members = Array.from({ length }, (_, index) => [index, numbered(dictOf(resource_def), index)])
  return { heat_template_version: '2015-04-30', resources: Object.fromEntries(members) }
}

export function nestedDefinition(
  { files, environment }: Definition,
  kind: string,
  properties: Dict,
): Definition {
  return kind === GROUP
    ? { files, template: groupTemplate(properties), environment: { ...environment, parameters: {} } }
    : {
        files,
        template: parseDocument(files[kind], kind),
        environment: { ...environment, parameters: properties },
      }
}

export type Fate = 'added' | 'unchanged' | 'updated' | 'replaced'

/** What an update does to a resource. Heat updates every nested stack, changed or not. */
export function fateOf(present: Resource | undefined, kind: string, properties: Dict): Fate {
  if (!present || present.action === 'INIT') return 'added'
  if (present.physicalId === null) return 'replaced'
  if (isTemplate(kind) ? isTemplate(present.kind) : kind === GROUP && present.kind === GROUP) return 'updated'
  if (present.kind !== kind || present.state === 'FAILED') return 'replaced'
  const changed = changedKeys(present.properties, properties)
  if (changed.length === 0 || kind === NONE) return 'unchanged'
  const type = typeFor(kind)
  const isReplaced =
    changed.some((key) => type.replacing?.includes(key)) || type.isReplacedBy?.(changed, properties)
  return isReplaced ? 'replaced' : 'updated'
}
