import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'

import { fail } from '../frame/errors.ts'
import { ok, type Call } from '../frame/route.ts'
import { projectRoute, stackNamed, stackRoute, urlOf } from './common.ts'
import { evaluate } from './evaluate.ts'
import { forecast, type Forecast } from './forecast.ts'
import { statusOf, type Stack } from './model.ts'
import { describeParameter, parameterValues } from './parameters.ts'
import { begin, newStack } from './progress.ts'
import { definitionOf, settingsOf, stackRequest } from './request.ts'
import { readTemplate } from './template.ts'
import { isTrue, mapValues, own, refuse, type Dict } from './values.ts'

function planCreation(call: Call, id: string) {
  const given = call.body(stackRequest)
  const name = given.stack_name ?? refuse('No stack name specified', 'HTTPBadRequest')
  const definition = definitionOf(given)
  if (!/^[a-zA-Z][\w.-]{0,254}$/.test(name)) {
    refuse(
      `Invalid stack name ${name} must contain only alphanumeric or "_-." characters, must start with alpha and must be 255 characters or less.`,
    )
  }
  if (stackNamed(call, name)) fail(409, `The Stack (${name}) already exists.`, 'StackExists')
  const stack = newStack(call, { ...settingsOf(given), id, name, definition })
  return { stack, items: forecast(call, stack) }
}

function planUpdate(call: Call, present: Stack, isPatch: boolean) {
  const given = call.body(stackRequest)
  if (present.action === 'SUSPEND' || present.action === 'DELETE') {
    const when = present.action === 'SUSPEND' ? 'suspended' : 'deleting'
    refuse(`Updating a stack when it is ${when} is not supported.`, 'NotSupported')
  }
  const definition = definitionOf(given, isPatch ? present.definition : undefined)
  const old = evaluate(call, present)
  const values = parameterValues(readTemplate(definition.template).parameters, definition.environment)
  const frozen = Object.keys(values).filter(
    (name) =>
      isTrue(own(old.template.parameters, name)?.immutable) &&
      !isDeepStrictEqual(own<unknown>(old.parameters, name), values[name]),
  )
  if (frozen.length > 0)
    refuse(
      `The following parameters are immutable and may not be updated: ${frozen.join(', ')}`,
      'ImmutableParameterModified',
    )
  const stack = {
    ...present,
    ...(!isPatch && { tags: null }),
    ...settingsOf(given),
    userId: call.userId,
    definition,
  }
  return { stack, items: forecast(call, stack, present) }
}

const itemView = ({ name, type, stack, parent }: Forecast) => ({
  resource_name: name,
  resource_type: type,
  stack_name: stack.name,
  parent_resource: parent,
  resource_identity: { stack_name: stack.name, stack_id: stack.id, path: `/resources/${name}` },
})

function previewCreation(call: Call) {
  const { stack, items } = planCreation(call, 'None')
  // A nested stack's resources stand in the place of the resource that holds them.
  const nest = (item: Forecast): unknown => item.inner?.map(nest) ?? itemView(item)
  return ok({ stack: { id: stack.id, stack_name: stack.name, resources: items.map(nest) } })
}

function previewUpdate(call: Call, present: Stack, isPatch: boolean) {
  const isDeep = isTrue(call.query.get('show_nested'))
  const flatten = (item: Forecast): Forecast[] => [
    item,
    ...(isDeep ? (item.inner ?? []).flatMap(flatten) : []),
  ]
  const items = planUpdate(call, present, isPatch).items.flatMap(flatten)
  const lists = ['added', 'deleted', 'replaced', 'unchanged', 'updated'].map((fate) => [
    fate,
    items.filter((item) => item.fate === fate).map(itemView),
  ])
  return ok({ resource_changes: Object.fromEntries(lists) as Dict })
}

function validate(call: Call) {
  const { template, environment } = definitionOf(call.body(stackRequest))
  const { description, parameters, groups } = readTemplate(template)
  return ok({
    Description: description,
    Parameters: mapValues(parameters, (schema, name) =>
      describeParameter(schema, name, own(environment.parameter_defaults, name)),
    ),
    ParameterGroups: groups,
    Environment: environment,
  })
}

export const stackChangeRoutes = [
  projectRoute('POST /validate', 'validate_template', validate),
  projectRoute('POST /stacks/preview', 'preview', previewCreation),
  projectRoute('POST /stacks', 'create', (call) => {
    const stack = begin(call, planCreation(call, randomUUID()).stack, 'CREATE')
    const href = urlOf(call, stack)
    return {
      status: 201,
      headers: { Location: href },
      body: { stack: { id: stack.id, links: [{ rel: 'self', href }] } },
    }
  }),
  ...(['PUT', 'PATCH'] as const).flatMap((method) => [
    stackRoute(method, '/preview', 'preview_update', (call, stack) =>
      previewUpdate(call, stack, method === 'PATCH'),
    ),
    stackRoute(method, '', 'update', (call, stack) => {
      begin(call, planUpdate(call, stack, method === 'PATCH').stack, 'UPDATE')
      return { status: 202 }
    }),
  ]),
  stackRoute('DELETE', '', 'delete', (call, stack) => {
    if (statusOf(stack) !== 'DELETE_IN_PROGRESS') begin(call, { ...stack, userId: call.userId }, 'DELETE')
    return { status: 204 }
  }),
]
