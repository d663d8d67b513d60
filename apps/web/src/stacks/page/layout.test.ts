import type { StackResource } from '@sextant/resources'
import { expect, test } from 'vitest'

import { arrowsOf, type Box, outlineOf, place } from './layout.ts'
import { keyOf, treeOf, visible } from './tree.ts'

const resource = (path: string, requiredBy: string[] = [], status = 'CREATE_COMPLETE'): StackResource => ({
  path: path.split('.'),
  type: 'OS::Heat::None',
  status,
  statusReason: null,
  physicalId: null,
  requiredBy,
  nestedStackId: null,
  link: null,
  updatedAt: null,
})

const roots = treeOf([
  resource('app'),
  resource('app.db'),
  resource('app.db.disk', [], 'CREATE_FAILED'),
  resource('app.net', ['db']),
  resource('alone'),
  resource('net', ['app', 'gone']),
])

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

test('a tree counts what is nested, and knows the way to a failure', () => {
  expect(roots.map(({ name, size, holdsFailure }) => [name, size, holdsFailure])).toEqual([
    ['app', 3, true],
    ['alone', 0, false],
    ['net', 0, false],
  ])
  const shown = visible(roots, ({ name }) => name === 'app')
  expect(shown.map(({ resource: { path } }) => path.join('.'))).toEqual([
    'app',
    'app.db',
    'app.net',
    'alone',
    'net',
  ])
})

test('arrows stay within one stack and point right, and only a nested stack overlaps what is in it', () => {
  const outline = outlineOf(roots, () => true)
  const boxes = place(outline)
  const arrows = arrowsOf(outline)
  expect(arrows).toEqual([
    { source: keyOf(['app', 'net']), target: keyOf(['app', 'db']) },
    { source: keyOf(['net']), target: keyOf(['app']) },
  ])
  const left = (key: string) => boxes.find((box) => box.key === key)?.x ?? Number.NaN
  for (const { source, target } of arrows) expect(left(source)).toBeLessThan(left(target))
  for (const [index, box] of boxes.entries()) {
    for (const later of boxes.slice(index + 1))
      expect(overlap(box, later)).toBe(later.key.startsWith(`${box.key.slice(0, -1)},`))
  }
})

test.each([false, true])(
  'hundreds of resources make a block, not a column (with one that they need: %s)',
  (linked) => {
    const members = Array.from({ length: 300 }, (_, index) => resource(String(index)))
    const boxes = place(
      outlineOf(
        treeOf([...members, resource('net', linked ? members.flatMap(({ path }) => path) : [])]),
        () => true,
      ),
    )
    const shape = Math.max(...boxes.map(({ x }) => x)) / Math.max(...boxes.map(({ y }) => y))
    expect(shape).toBeGreaterThan(1)
    expect(shape).toBeLessThan(3)
  },
)
