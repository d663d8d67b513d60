import { type Field, findKind } from '@sextant/resources'

export function fieldAt(kind: string, path: string): Field {
  // History outlives declarations, and protection has none.
  const label = path === 'protect' ? 'Protected' : path
  const undeclared: Field = { name: path, label, required: false, shape: { type: 'map' } }
  return findKind(kind)?.inputFields.find((field) => field.name === path) ?? undeclared
}
