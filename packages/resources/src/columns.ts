/** What a list can show, on the page and in a CSV file. */
import type { Field } from './field.ts'
import type { Kind } from './kind.ts'

const textField = (name: string, label: string): Field => ({
  name,
  label,
  required: true,
  shape: { type: 'string' },
})

/** A list never tells the first two, and the third is the id again. */
const NEVER_LISTED = ['passwordData', 'privateKey', 'computeInstanceId']

/** The columns that every list of this kind starts with. */
export function leadingColumns(kind: Kind): Field[] {
  return [textField('name', 'Name'), ...(kind.hasStatus ? [textField('status', 'Status')] : [])]
}

/** The columns that may follow, the usual ones first. None holds a secret. */
export function optionalColumns(kind: Kind): Field[] {
  const declared = [...kind.outputFields, ...kind.inputFields].filter(
    ({ name, secret, unreadable, format }) =>
      !secret && !unreadable && format !== 'source' && !['name', 'status', ...NEVER_LISTED].includes(name),
  )
  const all: Field[] = [...kind.columns, ...declared, { ...textField('id', 'ID'), format: 'code' }]
  return all.filter((field, index) => all.findIndex(({ name }) => name === field.name) === index)
}
