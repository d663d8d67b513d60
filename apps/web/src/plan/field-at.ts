import { type Field, findKind } from '@sextant/resources'

export function fieldAt(kind: string, path: string): Field {
  // History outlives declarations.
  const undeclared: Field = { name: path, label: path, required: false, shape: { type: 'map' } }
  return findKind(kind)?.inputFields.find((field) => field.name === path) ?? undeclared
}
