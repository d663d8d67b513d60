/** The parameters that a template declares, in HOT or in CloudFormation's words. */
import type { Constraint, Parameter, ParameterForm } from '../api/stacks.ts'
import type { Inputs } from '../values.ts'
import { mapOf } from './document.ts'

const TYPES = new Map<string, Parameter['type']>([
  ['number', 'number'],
  ['boolean', 'boolean'],
  ['json', 'json'],
  ['comma_delimited_list', 'list'],
  ['commadelimitedlist', 'list'],
])

const textOf = (value: unknown) => (typeof value === 'string' && value.trim() ? value.trim() : undefined)
const numberOf = (value: unknown) =>
  Number.isFinite(Number(value ?? Number.NaN)) ? Number(value) : undefined
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
const isTrue = (value: unknown) => String(value).toLowerCase() === 'true'
const typeOf = (value: unknown) => TYPES.get(String(value).toLowerCase()) ?? 'string'

function constraintOf(given: unknown): Constraint[] {
  const { length, range, modulo, allowed_values, allowed_pattern, custom_constraint, description } =
    mapOf(given)
  const message = textOf(description)
  const between = (rule: 'length' | 'range', bounds: Inputs): Constraint[] => {
    const [min, max] = [numberOf(bounds.min), numberOf(bounds.max)]
    return (min ?? max) === undefined ? [] : [{ rule, min, max, message }]
  }
  const step = numberOf(mapOf(modulo).step)
  if (step) return [{ rule: 'modulo', step, offset: numberOf(mapOf(modulo).offset) ?? 0, message }]
  if (Array.isArray(allowed_values)) return [{ rule: 'values', values: allowed_values, message }]
  if (typeof allowed_pattern === 'string') return [{ rule: 'pattern', pattern: allowed_pattern, message }]
  if (typeof custom_constraint === 'string') return [{ rule: 'custom', name: custom_constraint, message }]
  return [...between('length', mapOf(length)), ...between('range', mapOf(range))]
}

function fromHot([name, given]: [string, unknown]): Parameter {
  const declared = mapOf(given)
  return {
    name,
    type: typeOf(declared.type),
    label: textOf(declared.label) ?? name,
    description: textOf(declared.description),
    default: declared.default ?? undefined,
    hidden: isTrue(declared.hidden),
    immutable: isTrue(declared.immutable),
    constraints: listOf(declared.constraints).flatMap(constraintOf),
  }
}

/** Heat's own validation answers in these words too. */
function fromCloudFormation([name, given]: [string, unknown]): Parameter {
  const declared = mapOf(given)
  const constraints = [
    { length: { min: declared.MinLength, max: declared.MaxLength } },
    { range: { min: declared.MinValue, max: declared.MaxValue } },
    { modulo: { step: declared.Step, offset: declared.Offset } },
    { allowed_values: declared.AllowedValues },
    { allowed_pattern: declared.AllowedPattern },
    { custom_constraint: declared.CustomConstraint },
  ].map((each) => ({ ...each, description: declared.ConstraintDescription }))
  const { Type: type, Label: label, Description: description, NoEcho: hidden } = declared
  return fromHot([name, { type, label, description, hidden, default: declared.Default, constraints }])
}

/** Takes a template, or the reply of Heat's validation. */
export function formOf(template: Inputs): ParameterForm {
  const parameters = [
    ...Object.entries(mapOf(template.parameters)).map(fromHot),
    ...Object.entries(mapOf(template.Parameters)).map(fromCloudFormation),
  ]
  const groups = listOf(template.parameter_groups ?? template.ParameterGroups).map(mapOf)
  return {
    description: textOf(template.description ?? template.Description),
    parameters,
    groups: groups.map((group) => ({
      label: textOf(group.label),
      description: textOf(group.description),
      parameters: listOf(group.parameters).map(String),
    })),
  }
}

/** The resources that a custom constraint can be picked from, and whether Heat wants the name or the id. */
export const PICKERS: Record<string, { kind: string; by: 'name' | 'id' } | undefined> = {
  'nova.flavor': { kind: 'flavor', by: 'name' },
  'nova.keypair': { kind: 'keypair', by: 'name' },
  'nova.server': { kind: 'instance', by: 'id' },
  'nova.network': { kind: 'network', by: 'id' },
  'glance.image': { kind: 'image', by: 'id' },
  'neutron.network': { kind: 'network', by: 'id' },
  'neutron.subnet': { kind: 'subnet', by: 'id' },
  'neutron.port': { kind: 'port', by: 'id' },
  'neutron.security_group': { kind: 'securityGroup', by: 'id' },
  'cinder.volume': { kind: 'volume', by: 'id' },
  'keystone.project': { kind: 'project', by: 'id' },
  'magnum.cluster_template': { kind: 'clusterTemplate', by: 'id' },
}
