import { kinds } from '@sextant/resources'
import { expect, test } from 'vitest'

import { copyOf, freeName } from './copies.ts'
import { blankForm, readForm } from './values.ts'

test('a copy takes the first free name', () => {
  expect(freeName('new', ['base'])).toBe('new')
  expect(freeName('base', ['base'])).toBe('base-copy')
  expect(freeName('base-copy', ['base', 'base-copy', 'base-copy-2'])).toBe('base-copy-3')
})

test('a copy of a public template is private, and keeps the rest', () => {
  const kind = kinds.clusterTemplate
  const kept = { image: 'i', coe: 'kubernetes', labels: { kube_tag: 'v1' }, floatingIpEnabled: false }
  const form = blankForm(kind, copyOf({ ...kept, name: 'base', public: true, hidden: true }, ['base']))
  expect(readForm(kind, form)).toEqual({ inputs: { ...kept, name: 'base-copy' }, errors: [] })
})
