import { type Field, isEmpty, type Kind, type Resource } from '@sextant/resources'

export interface Property {
  field: Field
  value: unknown
}

/** The page's heading and address already show these. */
const SHOWN_ELSEWHERE = new Set(['name', 'region'])

/** What a detail page lists: everything that has a value, once. */
export function propertiesOf(kind: Kind, resource: Pick<Resource, 'inputs' | 'outputs'>) {
  const inputs = kind.inputFields
    .filter((field) => !SHOWN_ELSEWHERE.has(field.name))
    .filter((field) => !field.nameOf || isEmpty(resource.inputs[field.nameOf]))
    .map((field): Property => ({ field, value: resource.inputs[field.name] }))
    .filter(({ value }) => !isEmpty(value))

  const outputs: Property[] = []
  for (const field of kind.outputFields) {
    const value = resource.outputs[field.name]
    if (isEmpty(value)) continue
    // Two numbers or words may be equal by chance; an address or a whole map is a repeat.
    const distinctive = typeof value === 'object' || field.format === 'code'
    const repeats = (shown: Property) => JSON.stringify(shown.value).includes(JSON.stringify(value))
    if (!distinctive || ![...inputs, ...outputs].some(repeats)) outputs.push({ field, value })
  }
  return { inputs, outputs }
}
