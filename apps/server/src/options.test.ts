import fc from 'fast-check'
import { expect, test } from 'vitest'

import { readOptions, StartError } from './options.ts'

test('a flag beats its variable, and a variable the default', () => {
  const env = { SEXTANT_PORT: ' 9000 ', SEXTANT_DEMO: 'TRUE', SEXTANT_HOST: '', XDG_DATA_HOME: '/data' }
  expect(readOptions([], env)).toMatchObject({
    port: 9000,
    demo: true,
    host: '127.0.0.1',
    data: '/data/sextant',
  })
  expect(readOptions(['serve', '--port=1', '--demo=false'], env)).toMatchObject({ port: 1, demo: false })
})

test.each([
  [['--prot', '1'], {}, 'There is no flag --prot. See --help.'],
  [['run'], {}, 'There is no command “run”. See --help.'],
  [['--port'], {}, '--port needs a value.'],
  [['--clouds', '--demo'], {}, '--clouds needs a value.'],
  [['--port', '70000'], {}, '--port must be a whole number from 0 to 65535.'],
  [[], { SEXTANT_PORT: 'http' }, 'SEXTANT_PORT must be a whole number from 0 to 65535.'],
  [['--database', 'mysql://me:hush@db'], {}, '--database must be a URL that starts with postgres://.'],
  [['--public-url', 'example.org'], {}, '--public-url must be a URL that starts with https:// or http://.'],
  [['--demo', '--clouds', 'f'], {}, 'Use either --demo or --clouds, not both.'],
  [['--use-stored-credentials', '--host', '0.0.0.0'], {}, '--use-stored-credentials works only on loopback.'],
  [
    ['--use-stored-credentials', '--public-url', 'https://example.org'],
    {},
    '--use-stored-credentials works only on loopback.',
  ],
])('%j %j is refused in one line', (argv, env, message) => {
  expect(() => readOptions(argv, env)).toThrow(new StartError(message))
})

test('no command line gets anything but options or a one-line refusal', () => {
  const word = fc.constantFrom(
    '--port',
    '--demo',
    '--public-url',
    '--data',
    '--',
    '-x',
    '--host=',
    '80',
    '',
    'serve',
    'http://a/b',
    '--demo-instances',
  )
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (argv) => {
      try {
        return typeof readOptions(argv, {}).port === 'number'
      } catch (error) {
        return error instanceof StartError && !error.message.includes('\n')
      }
    }),
    { seed: 3, numRuns: 500 },
  )
})
