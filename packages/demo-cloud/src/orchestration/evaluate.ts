/** What a stack's template comes to, given the resources that it has so far. */
import { ApiError } from '../frame/errors.ts'
import type { Agent } from './agent.ts'
import { isNest, isTemplate, kindOf, typeFor } from './catalogue.ts'
import { holds, resolve, type Scope } from './functions.ts'
import { resourceNamed, type Resource, type Stack } from './model.ts'
import { parameterValues } from './parameters.ts'
import { readTemplate } from './template.ts'
import { dictOf, dig, isNil, listOf, mapValues, own, pick, refuse, textOf, type Dict } from './values.ts'

export type Subject = Pick<Stack, 'id' | 'name' | 'definition' | 'resources'>

export interface Wanted {
  name: string
  type: string
  kind: string
  needs: string[]
  properties: () => Dict
}

export const nestedStack = ({ cloud }: Pick<Agent, 'cloud'>, resource: Resource | undefined) =>
  resource && isNest(resource.kind) ? cloud.stacks.get(resource.physicalId) : undefined

function referenceTo(agent: Agent, resource: Resource | undefined): unknown {
  if (!resource?.physicalId) return null
  if (resource.kind === 'OS::Heat::RandomString') return attributeOf(agent, resource, ['value'])
  return (isTemplate(resource.kind) && attributeOf(agent, resource, ['OS::stack_id'])) || resource.physicalId
}

function attributeOf(agent: Agent, resource: Resource | undefined, [first, ...path]: unknown[]): unknown {
  if (!resource?.physicalId) return null
  const key = textOf(first)
  const nested = nestedStack(agent, resource)
  if (!nested) {
    const read = own(typeFor(resource.kind).attributes ?? {}, key)
    return dig(read?.(agent, { ...resource, id: resource.physicalId }), path)
  }
  const valueOf = (member: Resource | undefined, keys: unknown[]) =>
    keys.length > 0 ? attributeOf(agent, member, keys) : referenceTo(agent, member)
  if (key.startsWith('resource.')) {
    const [, name = '', ...rest] = key.split('.')
    return valueOf(resourceNamed(nested, name), [...rest, ...path])
  }
  if (isTemplate(resource.kind)) return dig(evaluate(agent, nested).output(key), path)
  const names = Object.keys(dictOf(nested.definition.template.resources))
  const byName = (keys: unknown[]) =>
    Object.fromEntries(names.map((name) => [name, valueOf(resourceNamed(nested, name), keys)]))
  if (key === 'refs') return dig(Object.values(byName([])), path)
  if (key === 'refs_map') return byName([])
  return key === 'attributes' ? byName(path) : Object.values(byName([key, ...path]))
}

export function evaluate(agent: Agent, stack: Subject) {
  const { definition } = stack
  const template = readTemplate(definition.template)
  const parameters = {
    ...parameterValues(template.parameters, definition.environment),
    'OS::stack_id': stack.id,
    'OS::stack_name': stack.name,
    'OS::project_id': agent.projectId,
  }
  const scope: Scope = {
    parameters: { ...parameters, 'AWS::StackId': stack.id, 'AWS::StackName': stack.name },
    files: definition.files,
    conditions: template.conditions,
    reference: (name) => referenceTo(agent, resourceNamed(stack, name)),
    attribute: (name, path) => attributeOf(agent, resourceNamed(stack, name), path),
  }
  const isOn = ({ condition }: Dict) => holds(condition ?? true, scope)

  /** The resources that a piece of the template refers to, which must all be declared. */
  function mentions(value: unknown, place: string, more: unknown[] = []): string[] {
    const names = new Set<string>()
    const declared = (name: string) =>
      own(template.resources, name) ??
      refuse(`The specified reference "${name}" (in ${place}) is incorrect.`, 'InvalidTemplateReference')
    const note = (name: string) => {
      if (isOn(declared(name))) names.add(name)
      return null
    }
    const attribute = (name: string, [key]: unknown[]) => {
      const { attributes } = typeFor(textOf(declared(name).type))
      if (attributes && !isNil(key) && !Object.hasOwn(attributes, textOf(key)))
        refuse(`The Referenced Attribute (${name} ${textOf(key)}) is incorrect.`, 'InvalidTemplateAttribute')
      return note(name)
    }
    resolve(value, { ...scope, reference: note, attribute })
    for (const name of more) note(textOf(name))
    return [...names]
  }

  function wanted(): Wanted[] {
    return Object.entries(pick(template.resources, (_name, each) => isOn(each))).map(([name, each]) => {
      const type = textOf(each.type) || refuse(`Resource ${name} is missing "type"`)
      const kind = kindOf(type, definition)
      const properties = () =>
        pick(dictOf(resolve(each.properties, scope)), (_key, value) => isTemplate(kind) || !isNil(value))
      return { name, type, kind, properties, needs: mentions(each.properties, name, listOf(each.depends_on)) }
    })
  }

  function output(key: string): unknown {
    const found = own(template.outputs, key)
    return found && isOn(found) ? resolve(found.value, scope) : null
  }

  const outputs = () =>
    Object.values(
      mapValues(template.outputs, ({ description = 'No description given' }, output_key) => {
        try {
          return { output_key, description, output_value: output(output_key) }
        } catch (error) {
          if (!(error instanceof ApiError)) throw error
          return { output_key, description, output_value: null, output_error: error.message }
        }
      }),
    )

  return { template, parameters, mentions, wanted, output, outputs }
}
