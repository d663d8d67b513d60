import { expect, test } from 'vitest'

import { combineLabels, explainLabels } from './cluster-labels.ts'

const parent = { kube_tag: 'v1', zone: 'a' }
const sources = (own, merge) =>
  explainLabels(parent, combineLabels(parent, own, merge)).map(({ key, source }) => `${key} ${source}`)

test('with no labels of its own, it inherits all', () => {
  expect(sources({}, false)).toEqual(['kube_tag inherited', 'zone inherited'])
})

test('one label displaces the rest unless they are merged', () => {
  const own = { constructor: 'x', zone: 'b' }
  expect(sources(own, false)).toEqual(['constructor added', 'kube_tag dropped', 'zone overridden'])
  expect(sources(own, true)).toEqual(['constructor added', 'kube_tag inherited', 'zone overridden'])
})
