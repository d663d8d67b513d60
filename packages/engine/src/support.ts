import { SERVICE_LABELS } from '@sextant/openstack'
import {
  type Field,
  type FieldError,
  type Inputs,
  isEmpty,
  isObject,
  type Kind,
  nestedFields,
  type Support,
} from '@sextant/resources'

import type { Context } from './context.ts'
import { driverOf } from './drivers/registry.ts'
import { invalid } from './problem.ts'

async function reasonAgainst(ctx: Context, kind: Kind, { needs }: Field): Promise<string | undefined> {
  if (!needs || (await ctx.connection.service(kind.service).supports(needs))) return undefined
  const range = needs.min ? `${needs.min} or newer` : `${needs.max} or older`
  return `This needs ${SERVICE_LABELS[kind.service]} API ${range}, which this cloud does not offer.`
}

/** The inputs of a kind that this cloud cannot take, each with the reason. */
export async function readSupport(ctx: Context, kind: Kind): Promise<Support> {
  const unsupported: Support['unsupported'] = { ...(await driverOf(kind.name).unsupported?.(ctx)) }
  const visit = async (fields: Field[], under: string): Promise<void> => {
    for (const each of fields) {
      const reason = await reasonAgainst(ctx, kind, each)
      if (reason) unsupported[under + each.name] = reason
      await visit(nestedFields(each.shape), `${under}${each.name}.`)
    }
  }
  await visit(kind.inputFields, '')
  return { unsupported }
}

export async function requireSupport(ctx: Context, kind: Kind, inputs: Inputs): Promise<void> {
  // Refuses if the cloud lacks the service, which a plan that reads nothing from it would not find out.
  ctx.connection.service(kind.service)
  const errors: FieldError[] = []
  const visit = async (fields: Field[], values: Inputs, under: string): Promise<void> => {
    for (const each of fields) {
      const value = values[each.name]
      if (isEmpty(value) || value === each.default) continue
      const path = under + each.name
      const message = await reasonAgainst(ctx, kind, each)
      if (message) errors.push({ path, message })
      for (const [index, block] of [value].flat().entries()) {
        if (isObject(block))
          await visit(
            nestedFields(each.shape),
            block,
            Array.isArray(value) ? `${path}.${index}.` : `${path}.`,
          )
      }
    }
  }
  await visit(kind.inputFields, inputs, '')
  if (errors.length > 0) throw invalid(...errors)
}
