/** Secrets in inputs that have not been through a plan. */
import { findKind, type Inputs, isSecret, kinds, maskSecrets, SECRET } from '@sextant/resources'
import { bundle, mapOf, namesGivenBy } from '@sextant/resources/heat'

import type { Context } from '../context.ts'
import { findStack } from '../drivers/heat/read.ts'
import { mapValues } from '../walk.ts'

/** Only a template tells which parameters are hidden. Without one to read, any may be. */
async function hiddenBy(
  ctx: Context,
  { templateOpts }: Inputs,
  id?: string,
): Promise<(name: string) => boolean> {
  if (templateOpts) {
    const source = kinds.stack.inputs.shape.templateOpts.safeParse(templateOpts).data
    const { template, hidden, flaws } = bundle({ templateOpts: source })
    return (name) =>
      !template ||
      hidden.has(name) ||
      (flaws.length > 0 && !template.form.parameters.some((each) => each.name === name))
  }
  const all = (id && (await findStack(ctx, id))?.outputs.allParameters) || {}
  return (name) => !Object.hasOwn(all, name) || isSecret(all[name])
}

async function maskStack(ctx: Context, inputs: Inputs, id?: string): Promise<Inputs> {
  const isHidden = await hiddenBy(ctx, inputs, id)
  const maskText = (text: unknown) =>
    isSecret(text) || (typeof text === 'string' && namesGivenBy(text).some(isHidden)) ? SECRET : text
  const maskTexts = (texts: unknown) =>
    mapValues(mapOf(texts), (value, key) => {
      if (key === 'Files') return mapValues(mapOf(value), maskText)
      return key === 'Bin' ? maskText(value) : value
    })
  return mapValues(inputs, (value, input) => {
    if (value && (input === 'environmentOpts' || input === 'templateOpts')) return maskTexts(value)
    if (!value || input !== 'parameters') return value
    return mapValues(mapOf(value), (each, name) => (isHidden(name) && !mapOf(each).$default ? SECRET : each))
  })
}

/** For the user who entered them. */
export async function maskGiven(ctx: Context, kind: string, inputs: Inputs, id?: string): Promise<Inputs> {
  const masked = maskSecrets(findKind(kind)?.inputFields ?? [], inputs, () => true)
  return kind === kinds.stack.name ? maskStack(ctx, masked, id) : masked
}
