import { type Field, isEmpty, type Kind, type Resource } from '@sextant/resources'

import { isUnremarkable } from '../../values/unremarkable.ts'

export interface Property {
  field: Field
  value: unknown
}

/** The page's heading and address already show these. */
const SHOWN_ELSEWHERE = new Set(['name', 'region'])

/** What a detail page lists: everything that says something, once. */
export function propertiesOf(kind: Kind, resource: Pick<Resource, 'inputs' | 'outputs' | 'shared'>) {
  // What is worth a column is worth showing even at its default.
  const tells = ({ field, value }: Property) =>
    !field.unlisted && (kind.columns.includes(field) ? !isEmpty(value) : !isUnremarkable(field, value))

  const given = { ...resource.inputs, ...resource.shared }
  const inputs = kind.inputFields
    .filter((field) => !SHOWN_ELSEWHERE.has(field.name) && !(kind.hasStatus && field.format === 'status'))
    .filter((field) => !field.nameOf || isEmpty(given[field.nameOf]))
    .map((field): Property => ({ field, value: given[field.name] }))
    .filter(tells)

  const outputs: Property[] = []
  for (const field of kind.outputFields) {
    const value = resource.outputs[field.name]
    if (!tells({ field, value })) continue
    // Two numbers or words may be equal by chance; an address or a whole map is a repeat.
    const distinctive = typeof value === 'object' || field.format === 'code'
    const repeats = (shown: Property) => JSON.stringify(shown.value).includes(JSON.stringify(value))
    if (!distinctive || ![...inputs, ...outputs].some(repeats)) outputs.push({ field, value })
  }
  return { inputs, outputs }
}
