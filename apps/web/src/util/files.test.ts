import fc from 'fast-check'
import { expect, test } from 'vitest'

import { readText, safeFileName } from './files.ts'

test('a file name keeps what it can of the resource’s', () => {
  expect(safeFileName('../my key$(id)', 'key')).toBe('my-key-id')
  expect(safeFileName('..', 'key')).toBe('key')
})

test('a file name is never hidden, an option, a path or shell syntax', () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 300 }), (name) => {
    expect(safeFileName(name, 'key')).toMatch(/^\w[\w.-]{0,99}$/)
  })
  fc.assert(property, { seed: 1 })
})

test('a text file loses its BOM and CRLFs, and a compressed one is refused', async () => {
  expect(await readText(new File(['\uFEFF#!/bin/sh\r\ntrue\r\n'], 'boot.sh'))).toBe('#!/bin/sh\ntrue\n')
  await expect(readText(new File([new Uint8Array([0x1f, 0x8b, 8, 0])], 'boot.gz'))).rejects.toThrow(
    'boot.gz is not UTF-8 text',
  )
})

test('UTF-16 in either byte order reads like UTF-8', async () => {
  const little = Buffer.from('\uFEFFname: café ☁\r\n', 'utf16le')
  for (const bytes of [little, Buffer.from(little).swap16()])
    expect(await readText(new File([new Uint8Array(bytes)], 'env.yaml'))).toBe('name: café ☁\n')
})
