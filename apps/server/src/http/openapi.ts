/** The OpenAPI document, made from the route table and the kinds' declarations. */
import {
  allKinds,
  API_ROOT,
  type FieldMeta,
  metaOf,
  openRoutes,
  problemSchema,
  type Route,
  routes,
} from '@sextant/resources'
import { z } from 'zod'

import { VERSION } from '../version.ts'

type JsonSchema = z.core.JSONSchema.BaseSchema

const KEEP_SECRET = { type: 'object', properties: { $secret: { const: true } }, required: ['$secret'] }

function annotate(schema: JsonSchema, meta: FieldMeta): void {
  if (meta.secret && schema.type) {
    const plain = { ...schema }
    for (const key of Object.keys(schema)) delete schema[key]
    Object.assign(schema, { anyOf: [plain, KEEP_SECRET] })
  }
  Object.assign(schema, {
    title: meta.label,
    description: meta.help,
    default: meta.default,
    'x-effect': meta.effect,
    'x-unit': meta.unit,
    'x-refers-to': meta.ref?.kind,
    'x-name-of': meta.nameOf,
    'x-secret': meta.secret,
    'x-needs': meta.needs,
  })
}

/** Inputs are described by what they come to once tidied, which is also the form to send. */
function jsonSchemaOf(schema: z.ZodType, isReply = false): JsonSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    io: isReply ? 'input' : 'output',
    override({ zodSchema, jsonSchema }) {
      const meta = metaOf(zodSchema)
      if (meta) annotate(jsonSchema, meta)
      // What has a default may be left out.
      jsonSchema.required &&= jsonSchema.required.filter(
        (name) => !(jsonSchema.properties?.[name] as JsonSchema | undefined)?.default,
      )
    },
  })
  return described
}

const content = (schema: object, type = 'application/json') => ({ content: { [type]: { schema } } })

function describeRoute(
  name: string,
  { path, summary, status = 200, query, body, takesFile, reply, text }: Route,
): object {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, param]) => ({
    name: param,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }))
  const inQuery = Object.entries((query && jsonSchemaOf(query).properties) ?? {}).map(([param, schema]) => ({
    name: param,
    in: 'query',
    schema,
  }))
  const needsNoCookie = name in openRoutes && name !== 'getSession'
  return {
    operationId: name,
    summary,
    security: needsNoCookie ? [] : undefined,
    parameters: [...inPath, ...inQuery],
    requestBody: takesFile
      ? { required: true, content: { 'application/octet-stream': {} } }
      : body && { required: !body.safeParse({}).success, ...content(jsonSchemaOf(body)) },
    responses: {
      [status]: {
        description: 'Success',
        ...(reply && content(jsonSchemaOf(reply, true))),
        ...(text && { content: Object.fromEntries(text.map((type) => [type, {}])) }),
      },
      default: {
        description: 'A problem',
        ...content({ $ref: '#/components/schemas/problem' }, 'application/problem+json'),
      },
    },
  }
}

export function describeApi(): object {
  const paths: Record<string, Record<string, object>> = {}
  for (const [name, route] of Object.entries<Route>(routes))
    if (!route.internal) (paths[route.path] ??= {})[route.method] = describeRoute(name, route)
  const schemas: Record<string, object> = { problem: jsonSchemaOf(problemSchema, true) }
  for (const kind of allKinds) {
    if (kind.managed) schemas[`${kind.name}Inputs`] = jsonSchemaOf(kind.inputs)
    schemas[`${kind.name}Outputs`] = jsonSchemaOf(kind.outputs, true)
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Sextant',
      version: VERSION,
      description:
        'A change’s `inputs` follow the schema `<kind>Inputs`, in which `x-effect` tells what changing each field does.',
    },
    servers: [{ url: API_ROOT }],
    security: [{ session: [] }],
    paths,
    components: {
      schemas,
      securitySchemes: { session: { type: 'apiKey', in: 'cookie', name: 'sextant_session' } },
    },
  }
}
