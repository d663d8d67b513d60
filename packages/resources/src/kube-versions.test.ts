import { expect, test } from 'vitest'

import { compareVersions } from './kube-versions.ts'

test('versions sort by number, with or without a v', () => {
  expect(['v1.31.0', '1.32.3', 'v1.9.11'].toSorted(compareVersions)).toEqual(['v1.9.11', 'v1.31.0', '1.32.3'])
  expect(compareVersions('v1.31.0', '1.31.0')).toBe(0)
})
