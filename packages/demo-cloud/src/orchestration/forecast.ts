/** Checks a definition through all its nested stacks, and tells what applying it would do. */
import { ApiError } from '../frame/errors.ts'
import { customCheck, type Agent } from './agent.ts'
import {
  fateOf,
  isNest,
  isTemplate,
  MAX_RESOURCES,
  nestedDefinition,
  typeFor,
  type Fate,
} from './catalogue.ts'
import { evaluate, nestedStack, type Subject, type Wanted } from './evaluate.ts'
import { resourceNamed, type Stack } from './model.ts'
import { parameterValues } from './parameters.ts'
import { dictOf, isNil, refuse, textOf, type Dict } from './values.ts'

export const MAX_DEPTH = 5

export interface Forecast {
  name: string
  type: string
  fate: Fate | 'deleted'
  /** The stack that it is reported under, and the resource that holds that stack. */
  stack: { id: string; name: string }
  parent: string | undefined
  inner: Forecast[] | undefined
}

function refuseCycles(wanted: Wanted[]): void {
  let left = wanted
  while (left.length > 0) {
    const names = new Set(left.map(({ name }) => name))
    left = left.filter(({ needs }) => needs.some((name) => names.has(name)))
    if (left.length === names.size)
      refuse(`Circular Dependency Found: {${[...names].join(', ')}}`, 'CircularDependencyException')
  }
}

function checkProperties(agent: Agent, { name, kind }: Wanted, written: Dict, properties: Dict): void {
  const { inPlace = [], replacing = [], required = [], constraints = {} } = typeFor(kind)
  const wrong = (reason: string) => refuse(`Property error: resources.${name}.properties${reason}`)
  const known = [...inPlace, ...replacing]
  const unknown = Object.keys(properties).find((key) => !known.includes(key))
  if (known.length > 0 && unknown)
    wrong(`: Unknown Property ${unknown}. The demo cloud has only ${known.join(', ')}.`)
  for (const key of required)
    if (!(key in written) && isNil(properties[key])) wrong(`: Property ${key} not assigned`)
  for (const [key, constraint] of Object.entries(constraints)) {
    const reason = customCheck(agent)(constraint, textOf(properties[key]))
    if (reason) wrong(`.${key}: ${reason}`)
  }
}

function deletions(agent: Agent, stack: Stack | undefined, kept: Wanted[] = []): Forecast[] {
  if (!stack) return []
  return stack.resources
    .filter(({ name, retired }) => !retired && !kept.some((each) => each.name === name))
    .map((each) => {
      const inner = deletions(agent, nestedStack(agent, each))
      return {
        name: each.name,
        type: each.type,
        fate: 'deleted',
        stack,
        parent: stack.parent?.resource,
        inner,
      }
    })
}

export function forecast(agent: Agent, root: Omit<Subject, 'resources'>, existing?: Stack): Forecast[] {
  let count = 0
  function walk(draft: Omit<Subject, 'resources'>, present: Stack | undefined, path: string[]): Forecast[] {
    if (path.length > MAX_DEPTH) refuse(`Recursion depth exceeds ${MAX_DEPTH}.`, 'RequestLimitExceeded')
    const { id, name: stackName } = present ?? draft
    const subject = { id, name: stackName, definition: draft.definition, resources: present?.resources ?? [] }
    // As in Heat, a preview gives references no value, so whatever uses one seems to change.
    const { template, wanted, mentions } = evaluate(agent, { ...subject, resources: [] })
    parameterValues(template.parameters, draft.definition.environment, customCheck(agent))
    for (const [key, { value }] of Object.entries(template.outputs)) mentions(value, key)
    const all = wanted()
    count += all.length
    if (count > MAX_RESOURCES) refuse('Maximum resources per stack exceeded.', 'StackResourceLimitExceeded')
    refuseCycles(all)

    const items = all.map((each): Forecast => {
      const { name, type, kind } = each
      const [properties, old] = [each.properties(), resourceNamed(subject, name)]
      checkProperties(agent, each, dictOf(template.resources[name]?.properties), properties)
      const fate = fateOf(old, kind, properties)
      const item = { name, type, fate, stack: fate === 'updated' ? subject : draft, parent: path.at(-1) }
      if (!isNest(kind)) return { ...item, inner: undefined }
      try {
        const definition = nestedDefinition(draft.definition, kind, properties)
        const nested = fate === 'updated' ? nestedStack(agent, old) : undefined
        return {
          ...item,
          inner: walk({ id: 'None', name: `${draft.name}-${name}`, definition }, nested, [...path, name]),
        }
      } catch (error) {
        if (!(error instanceof ApiError)) throw error
        return refuse(`resources.${name}${isTemplate(kind) ? `<${kind}>` : ''}: ${error.message}`)
      }
    })
    return [...items, ...deletions(agent, present, all)]
  }
  return walk(root, existing, [])
}
