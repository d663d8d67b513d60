import fc from 'fast-check'
import { expect, test } from 'vitest'

import { HEAD_BYTES, nameFrom, sniff } from './sniff.ts'

function headWith(text, at = 0) {
  const head = new Uint8Array(HEAD_BYTES)
  head.set(
    Uint8Array.from(text, (letter) => letter.codePointAt(0)),
    at,
  )
  return head
}

test.each([
  [headWith('QFI\xFB\0\0\0\x03'), { format: 'qcow2' }],
  [headWith('\x01CD001', 32_768), { format: 'iso' }],
  [headWith('KDMV'), { format: 'vmdk' }],
  [headWith('conectix'), { format: 'vhd' }],
  [headWith('vhdxfile'), { format: 'vhdx' }],
  [headWith('\x7F\x10\xDA\xBE', 64), { format: 'vdi' }],
  [headWith('\xFD7zXZ'), { format: 'raw', archive: 'xz' }],
  [headWith('QFI\xFB', 1), { format: 'raw' }],
  [new Uint8Array(), { format: 'raw' }],
])('head %# is told by its signature', (head, found) => expect(sniff(head)).toEqual(found))

test('whatever follows a signature does not change the answer', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 400 }), (rest) => {
    expect(sniff(Uint8Array.of(0x51, 0x46, 0x49, 0xfb, ...rest))).toEqual({ format: 'qcow2' })
  })
  fc.assert(property, { seed: 7 })
})

test('a name loses the endings of formats, and keeps a version', () => {
  expect(['ubuntu-24.04.IMG', 'core.qcow2.xz', 'debian-12.5', '.iso'].map(nameFrom)).toEqual([
    'ubuntu-24.04',
    'core',
    'debian-12.5',
    '.iso',
  ])
})
