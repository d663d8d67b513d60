import { fail } from '../frame/errors.ts'
import { newestFirst, paginate } from '../frame/paging.ts'
import { ok, reaches, type Call } from '../frame/route.ts'
import { zulu } from '../frame/time.ts'
import { isTemplate } from './catalogue.ts'
import { notFound, projectRoute, stackRoute, urlOf } from './common.ts'
import { evaluate, nestedStack } from './evaluate.ts'
import { MAX_DEPTH } from './forecast.ts'
import { isGone, statusOf, type Resource, type Stack } from './model.ts'
import { MASK, reported } from './parameters.ts'
import { readTemplate } from './template.ts'
import { isTrue, mapValues, own, textOf, type Dict } from './values.ts'

const summary = (call: Call, stack: Stack) => ({
  id: stack.id,
  stack_name: stack.name,
  description: '',
  stack_status: statusOf(stack),
  stack_status_reason: stack.reason,
  creation_time: zulu(stack.createdAt),
  updated_time: stack.updatedAt === null ? null : zulu(stack.updatedAt),
  deletion_time: isGone(stack) ? zulu(stack.startedAt) : null,
  parent: stack.parent?.id ?? null,
  stack_owner: null,
  tags: stack.tags,
  links: [{ rel: 'self', href: urlOf(call, stack) }],
})

function list(call: Call) {
  const { rows } = paginate(call, newestFirst(call.cloud.stacks.all()), {
    where: (stack) => reaches(call, stack.projectId) && !stack.parent && !isGone(stack),
    badMarker: notFound,
  })
  return ok({
    stacks: rows.map((each) => ({
      ...summary(call, each),
      ...(call.isAdmin && { project: each.projectId }),
    })),
  })
}

function show(call: Call, stack: Stack) {
  const { template, parameters, outputs } = evaluate(call, stack)
  const hasOutputs = isTrue(call.query.get('resolve_outputs') ?? true) && stack.action !== 'DELETE'
  return ok({
    stack: {
      ...summary(call, stack),
      description: template.description,
      template_description: template.description,
      parameters: mapValues(parameters, (value, name) =>
        reported(own(template.parameters, name) ?? {}, value),
      ),
      disable_rollback: stack.disableRollback,
      timeout_mins: stack.timeoutMins,
      capabilities: [],
      notification_topics: [],
      ...(hasOutputs && { outputs: outputs() }),
    },
  })
}

function environment(_call: Call, { definition }: Stack) {
  const { parameters, resources } = readTemplate(definition.template)
  const given = definition.environment
  const masked = (values: Dict) =>
    mapValues(values, (value, name) => (isTrue(own(parameters, name)?.hidden) ? MASK : value))
  const templates = Object.values(resources)
    .map(({ type }) => textOf(type))
    .filter(isTemplate)
  return ok({
    encrypted_param_names: [],
    event_sinks: [],
    ...given,
    parameters: masked(given.parameters),
    parameter_defaults: masked(given.parameter_defaults),
    resource_registry: {
      ...Object.fromEntries(templates.map((each) => [each, each])),
      ...given.resource_registry,
      resources: {},
    },
  })
}

/** The stack and those nested in it, as deep as the query asks. */
function family(call: Call, stack: Stack): Stack[] {
  const below = (parent: Stack, depth: number): Stack[] => [
    parent,
    ...call.cloud.stacks
      .filter((each) => depth > 0 && each.parent?.id === parent.id)
      .flatMap((each) => below(each, depth - 1)),
  ]
  const asked = call.query.get('nested_depth') ?? '0'
  if (!/^\d+$/.test(asked)) fail(400, `Only integer is acceptable by 'nested_depth'.`)
  return below(stack, Math.min(Number(asked), MAX_DEPTH))
}

const linksOf = (call: Call, stack: Stack, name: string, tail = '') => [
  { rel: 'self', href: `${urlOf(call, stack)}/resources/${encodeURIComponent(name)}${tail}` },
  { rel: 'stack', href: urlOf(call, stack) },
]

function resourceView(call: Call, stack: Stack, resource: Resource) {
  const { name } = resource
  const nested = nestedStack(call, resource)
  return {
    resource_name: name,
    logical_resource_id: name,
    resource_type: resource.type,
    resource_status: statusOf(resource),
    resource_status_reason: resource.reason,
    physical_resource_id: resource.physicalId ?? '',
    required_by: stack.resources
      .filter((each) => !each.retired && each.needs.includes(name))
      .map((each) => each.name),
    creation_time: zulu(resource.createdAt),
    updated_time: zulu(resource.updatedAt),
    parent_resource: stack.parent?.resource,
    links: [...linksOf(call, stack, name), ...(nested ? [{ rel: 'nested', href: urlOf(call, nested) }] : [])],
  }
}

const resources = (call: Call, root: Stack) =>
  ok({
    resources: family(call, root).flatMap((stack) =>
      stack.resources.filter(({ retired }) => !retired).map((each) => resourceView(call, stack, each)),
    ),
  })

function events(call: Call, root: Stack) {
  const stacks = new Map(family(call, root).map((each) => [each.id, each]))
  // Heat finds a stack's family through its resources, so without any it finds not even the stack.
  if (call.query.has('nested_depth') && root.resources.length === 0) stacks.clear()
  const all = call.cloud.stackEvents.filter(({ stackId }) => stacks.has(stackId))
  const { rows } = paginate(call, call.query.get('sort_dir') === 'desc' ? all.toReversed() : all, {
    badMarker: (id) => fail(404, `The Event (${id}) could not be found.`, 'EntityNotFound'),
    maxLimit: Infinity,
  })
  return ok({
    events: rows.map((event) => ({
      id: event.id,
      event_time: zulu(event.at),
      resource_name: event.resourceName,
      logical_resource_id: event.resourceName,
      physical_resource_id: event.physicalId ?? '',
      resource_status: event.status,
      resource_status_reason: event.reason,
      links: linksOf(call, stacks.get(event.stackId) ?? root, event.resourceName, `/events/${event.id}`),
    })),
  })
}

export const stackReadRoutes = [
  projectRoute('GET /stacks', 'index', list),
  stackRoute('GET', '', 'show', show),
  stackRoute('GET', '/template', 'template', (_call, { definition }) => ok(definition.template)),
  stackRoute('GET', '/files', 'files', (_call, { definition }) => ok(definition.files)),
  stackRoute('GET', '/environment', 'environment', environment),
  stackRoute('GET', '/resources', 'index', resources),
  stackRoute('GET', '/events', 'index', events),
]
