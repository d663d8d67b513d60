import { expect, test } from 'vitest'

import { satisfies } from './install.js'

const zod = { 'node_modules/zod': { version: '4.6.0' } }
const vite = { 'node_modules/vite': { version: '8.4.0', dev: true } }
const locked = {
  packages: {
    '': { version: '0.1.0' },
    'node_modules/fsevents': { version: '2.3.3', optional: true },
    ...zod,
    ...vite,
  },
}

test('an install without the binaries of other platforms is complete', () => {
  expect(satisfies({ packages: { ...zod, ...vite } }, locked)).toBe(true)
})

test('an install without the development tools is not', () => {
  expect(satisfies({ packages: zod }, locked)).toBe(false)
})

test('nor is one with another version of a package', () => {
  expect(satisfies({ packages: { ...vite, 'node_modules/zod': { version: '4.5.0' } } }, locked)).toBe(false)
})
