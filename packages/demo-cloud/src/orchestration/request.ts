/** Turns the body of a create, an update or a validation into a definition and settings. */
import { z } from 'zod'

import type { Definition, Environment, Stack } from './model.ts'
import { parseDocument, readTemplate } from './template.ts'
import { dictOf, isNil, isTrue, listOf, mapValues, own, pick, refuse, textOf, type Dict } from './values.ts'

const HELLO_URL = 'https://templates.example/hello.yaml'
const HELLO = `heat_template_version: 2021-04-16
description: Says hello.
parameters:
  name: { type: string, default: world, description: Whom to greet }
resources:
  greeting:
    type: OS::Heat::Value
    properties:
      value: { list_join: [' ', [Hello, { get_param: name }]] }
outputs:
  greeting: { value: { get_attr: [greeting, value] } }
`
const MAX_TEMPLATE_BYTES = 524_288
const SECTIONS =
  /^(parameters|parameter_defaults|resource_registry|encrypted_param_names|event_sinks|parameter_merge_strategies)$/

const dict = z.record(z.string(), z.unknown())

export const stackRequest = z.object({
  stack_name: z.string().optional(),
  template: z.union([z.string(), dict]).nullish(),
  template_url: z.string().nullish(),
  environment: z.union([z.string(), dict]).nullish(),
  environment_files: z.array(z.string()).nullish(),
  files: dict.nullish(),
  parameters: dict.nullish(),
  clear_parameters: z.array(z.string()).default([]),
  timeout_mins: z.coerce.number().int().min(0).nullish(),
  disable_rollback: z.union([z.boolean(), z.string()]).nullish(),
  tags: z.union([z.string(), z.array(z.string())]).nullish(),
})
type StackRequest = z.infer<typeof stackRequest>

function templateOf({ template, template_url: url }: StackRequest): Dict | undefined {
  if (Buffer.byteLength(textOf(template)) > MAX_TEMPLATE_BYTES)
    refuse(
      `Template size exceeds maximum allowed size (${MAX_TEMPLATE_BYTES} bytes).`,
      'RequestLimitExceeded',
    )
  if (template) return parseDocument(template, 'Template')
  if (!url) return undefined
  if (url === HELLO_URL) return parseDocument(HELLO, 'Template')
  return refuse(
    `Could not retrieve template: the demo cloud fetches nothing. The only URL that it knows is ${HELLO_URL}.`,
    'HTTPBadRequest',
  )
}

function merge(layers: Dict[]): Environment {
  const whole: Dict = Object.fromEntries(layers.flatMap((layer) => Object.entries(layer)))
  const stray = Object.keys(whole).find((key) => !SECTIONS.test(key))
  if (stray !== undefined) refuse(`environment has wrong section "${stray}"`, 'HTTPBadRequest')
  const section = (name: string): Dict =>
    Object.fromEntries(layers.flatMap((layer) => Object.entries(dictOf(layer[name]))))
  const resource_registry = section('resource_registry')
  if (Object.keys(dictOf(resource_registry.resources)).length > 0)
    refuse('The demo cloud does not know resource_registry.resources.')
  return {
    ...whole,
    resource_registry,
    parameters: section('parameters'),
    parameter_defaults: section('parameter_defaults'),
  }
}

/** `base` is what a patch is laid over. */
export function definitionOf(given: StackRequest, base?: Definition): Definition {
  const template = templateOf(given) ?? base?.template ?? refuse('No template specified', 'HTTPBadRequest')
  const declared = readTemplate(template).parameters
  const files = { ...base?.files, ...mapValues(given.files ?? {}, textOf) }
  const sources = given.environment_files?.length
    ? given.environment_files.map(
        (name) => own(files, name) ?? refuse(`The environment file ${name} is not among the files.`),
      )
    : [given.environment ?? {}]
  const kept = pick(
    base?.environment.parameters ?? {},
    (name) => Object.hasOwn(declared, name) && !given.clear_parameters.includes(name),
  )
  const environment = merge([
    { ...base?.environment, parameters: kept },
    ...sources.map((source) => parseDocument(source, 'Environment')),
    { parameters: given.parameters },
  ])
  return { template, files, environment }
}

export function settingsOf({ tags, timeout_mins, disable_rollback }: StackRequest): Partial<Stack> {
  const list = typeof tags === 'string' ? tags.split(',') : tags
  const long = listOf(list).find((tag) => textOf(tag).length > 80)
  if (long) refuse(`Invalid tag, "${textOf(long)}" is longer than 80 characters`, 'ValueError')
  return {
    ...(list && { tags: list }),
    ...(!isNil(timeout_mins) && { timeoutMins: timeout_mins }),
    ...(!isNil(disable_rollback) && { disableRollback: isTrue(disable_rollback) }),
  }
}
