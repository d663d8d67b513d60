/** Reads HOT and CloudFormation templates into one shape. */
import { parse, type Tags } from 'yaml'

import { dictOf, isDict, listOf, mapValues, refuse, textOf, type Dict } from './values.ts'

const VERSIONS = `2013-05-23 2014-10-16 2015-04-30 2015-10-15 2016-04-08 2016-10-14 2017-02-24 2017-09-01
  2018-03-02 2018-08-31 2021-04-16 newton ocata pike queens rocky wallaby`.split(/\s+/)
const SECTIONS = 'heat_template_version description parameter_groups parameters resources outputs conditions'
const CFN_TYPES: Dict = { CommaDelimitedList: 'comma_delimited_list' }

export interface Template {
  description: string
  groups: unknown
  parameters: Record<string, Dict>
  resources: Record<string, Dict>
  outputs: Record<string, Dict>
  conditions: Dict
}

export function parseDocument(source: unknown, label: string): Dict {
  let value = source
  try {
    if (typeof source === 'string') {
      const parsed: unknown = parse(source.replace(/^\uFEFF/, ''), {
        version: '1.1',
        uniqueKeys: false,
        logLevel: 'error',
        // Heat keeps dates as text, and its parser takes neither `y` and `n` for booleans nor `1e3` for a number.
        customTags: (tags) =>
          tags.flatMap((tag): Tags => {
            if (typeof tag === 'string' || tag.collection) return [tag]
            if (tag.tag.endsWith(':timestamp')) return []
            const guard = tag.tag.endsWith(':bool')
              ? '(?=..)'
              : tag.tag.endsWith(':float') && '(?=.*\\.)(?=..)'
            return [guard && tag.test ? { ...tag, test: new RegExp(`^${guard}${tag.test.source}`) } : tag]
          }),
      })
      value = JSON.parse(JSON.stringify(parsed ?? {}))
    }
  } catch (error) {
    refuse(`${label} not in valid format: ${error instanceof Error ? error.message : ''}`, 'HTTPBadRequest')
  }
  return isDict(value)
    ? value
    : refuse(`${label} not in valid format: it is not a JSON object or YAML mapping.`, 'HTTPBadRequest')
}

function section(document: Dict, name: string): Record<string, Dict> {
  const entries = document[name] ?? {}
  if (!isDict(entries)) refuse(`The ${name} section must be a map.`)
  return mapValues(entries, (entry, key) => (isDict(entry) ? entry : refuse(`${name}.${key} must be a map.`)))
}

function cfnParameter(given: Dict): Dict {
  const bounds = (min: unknown, max: unknown) => ((min ?? max) === undefined ? undefined : { min, max })
  const constraints = Object.entries({
    allowed_values: given.AllowedValues,
    allowed_pattern: given.AllowedPattern,
    length: bounds(given.MinLength, given.MaxLength),
    range: bounds(given.MinValue, given.MaxValue),
  })
  return {
    type: CFN_TYPES[textOf(given.Type)] ?? textOf(given.Type).toLowerCase(),
    default: given.Default,
    description: given.Description,
    hidden: given.NoEcho,
    constraints: constraints
      .filter(([, rule]) => rule !== undefined)
      .map(([kind, rule]) => ({ [kind]: rule, description: given.ConstraintDescription })),
  }
}

const fromCfn = (document: Dict): Template => ({
  description: textOf(document.Description ?? 'No description'),
  groups: undefined,
  parameters: mapValues(section(document, 'Parameters'), cfnParameter),
  resources: mapValues(section(document, 'Resources'), (each) => ({
    type: each.Type,
    properties: each.Properties,
    depends_on: listOf(each.DependsOn),
  })),
  outputs: mapValues(section(document, 'Outputs'), (each) => ({
    value: each.Value,
    description: each.Description,
  })),
  conditions: {},
})

export function readTemplate(document: Dict): Template {
  if ('AWSTemplateFormatVersion' in document || 'HeatTemplateFormatVersion' in document)
    return fromCfn(document)
  if (!('heat_template_version' in document)) refuse('Template format version not found.', 'HTTPBadRequest')
  const version = textOf(document.heat_template_version)
  if (!VERSIONS.includes(version)) {
    refuse(
      `The template version is invalid: "heat_template_version: ${version}". "heat_template_version" should be one of: ${VERSIONS.join(', ')}`,
      'InvalidTemplateVersion',
    )
  }
  const stray = Object.keys(document).find((key) => !SECTIONS.split(' ').includes(key))
  if (stray !== undefined) refuse(`The template section is invalid: ${stray}`, 'InvalidTemplateSection')
  return {
    description: textOf(document.description ?? 'No description'),
    groups: document.parameter_groups,
    parameters: section(document, 'parameters'),
    resources: section(document, 'resources'),
    outputs: section(document, 'outputs'),
    conditions: dictOf(document.conditions),
  }
}
