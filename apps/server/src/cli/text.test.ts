/** What the commands read and write, without a cloud. */
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'

import fc from 'fast-check'
import { expect, test } from 'vitest'

import { StartError } from '../options.ts'
import { scratchFolder } from '../test/folders.ts'
import { commandIn, readInvocation } from './arguments.ts'
import { readProgramFile } from './files.ts'
import { planLines } from './plan-lines.ts'
import { stateName } from './state-name.ts'
import { neutralise } from './terminal.ts'

test('a command line gives a command with its flags, or a one-line refusal', () => {
  const argv = ['--os-cloud', 'drift', 'apply', '-', '--config', 'a=1', '--config=b=2', '--insecure']
  expect([argv, ['--data', 'plan'], ['serve', 'plan'], ['toString']].map(commandIn)).toEqual([
    'apply',
    undefined,
    undefined,
    undefined,
  ])
  const read = readInvocation('apply', argv, { SEXTANT_DATA: '/state', SEXTANT_PORT: 'tcp://elsewhere' })
  expect(read).toMatchObject({
    operand: '-',
    options: { data: '/state' },
    signIn: { cloud: 'drift', insecure: 'true' },
  })
  expect(read.all('config')).toEqual(['a=1', 'b=2'])
  expect(() => readInvocation('apply', ['apply', 'f', '--yes=false'], {})).toThrow('--yes takes no value.')

  const word = fc.constantFrom(
    '--yes',
    '--data',
    '--config',
    '--',
    '-x',
    '-',
    '',
    'f',
    '--json=1',
    '--demo=no',
    '--database=x',
  )
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      try {
        return readInvocation('apply', ['apply', ...words], {}).operand !== ''
      } catch (error) {
        return error instanceof StartError && !error.message.includes('\n')
      }
    }),
    { seed: 6, numRuns: 500 },
  )
})

test('state is looked for under the name that the server has for the cloud', () => {
  const name = (entry, served, holding) => stateName({ entry, served, holding })
  expect(name('b', ['a', 'b'], ['a'])).toBe('b')
  expect(name('mine', ['prod'], [])).toBe('prod')
  expect(name('', ['a', 'b'], ['b', 'old'])).toBe('b')
  expect(name('', ['prod'], ['envvars'])).toBe('envvars')
  expect([name('mine', [], []), name('', [], [])]).toEqual(['mine', 'envvars'])
  expect(() => name('', ['a', 'b'], ['a', 'b'])).toThrow('a, b. Choose one with --cloud-name.')
})

test('a program is read in the encodings that editors and shells write', async () => {
  const file = join(await scratchFolder(), 'Pulumi.yaml')
  const read = (bytes) => writeFile(file, bytes).then(() => readProgramFile(file))
  const wide = () => Buffer.from('\uFEFFname: é', 'utf16le')
  for (const bytes of ['\uFEFFname: é', wide(), wide().swap16()]) expect(await read(bytes)).toBe('name: é')
  await expect(read(Buffer.from('name: é!', 'latin1'))).rejects.toThrow('save it as UTF-8')
  await expect(read('x'.repeat(2_000_001))).rejects.toThrow('at most 2,000,000 characters')
})

test('no text can steer a terminal, and JSON keeps its meaning', () => {
  const unit = fc.constantFrom('\u001b', '\n', '\r', '\u009b', '\u007f', '\u202e', '\u2028', '\\', 'é', '[')
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(neutralise(text)).toMatch(/^[ -~é]*$/)
      expect(JSON.parse(neutralise(JSON.stringify(text)))).toBe(text)
    }),
    { seed: 6 },
  )
})

test('a plan shows losses first, and of each field only what differs', () => {
  const change = {
    key: 'vm',
    action: 'update',
    kind: 'instance',
    name: 'web',
    losses: [],
    warnings: [],
    fields: [],
    names: {},
  }
  const fields = [
    { path: 'imageId', from: 'i1', to: 'i2', effect: 'rebuild' },
    { path: 'metadata', from: { a: '1', b: '2' }, to: { a: '1', c: '3' }, effect: 'inPlace' },
    { path: 'userData', from: 'one\ntwo\n', to: 'one\n2\n', effect: 'rebuild' },
    { path: 'adminPass', to: { $secret: true }, unknown: true, effect: 'inPlace' },
  ]
  const lines = planLines({
    changes: [
      { ...change, effect: 'none' },
      { ...change, effect: 'rebuild', fields, losses: ['The root disk.'], names: { 'image:i2': 'debian' } },
    ],
    quota: [{ label: 'vCPUs', before: 2, after: 6, limit: 4, exceeded: true }],
    warnings: ['Mind the gap.'],
  })
  expect(lines.map((line) => line.text ?? line).filter(Boolean)).toEqual([
    'What is lost',
    '    instance web: The root disk.',
    '! rebuild instance web (vm)',
    '    imageId: "i1" → debian (i2)  [rebuild]',
    '    metadata.b: "2" → (none)',
    '    metadata.c: (none) → "3"',
    '    userData:  [rebuild]',
    '        (1 unchanged)',
    '      - two',
    '      + 2',
    '    adminPass: (unknown) → (secret)',
    'Quota',
    '    vCPUs: 2 → 6 of 4, over the limit',
    'Warning: Mind the gap.',
    'Plan: 1 to rebuild, 1 unchanged.',
  ])
})
