import { expect, test } from 'vitest'

import { timelineOf } from './timeline.ts'

const at = (seconds) => new Date(seconds * 1000).toISOString()
const operation = (title, seconds, requestId?) => ({ title, createdAt: at(seconds), steps: [{ requestId }] })
const entry = (action, seconds) => ({ action, requestId: `req-${action}`, at: at(seconds) })

const operations = [operation('Protect', 30), operation('Stop web', 20.4, 'req-stop')]
const log = [entry('start', 20), entry('stop', 20), entry('create', 10)]
const titles = (hasOlder) =>
  timelineOf(operations, log, hasOlder).map((each) => each.operation?.title ?? each.entry.action)

test('our own calls show once, in the order of the log even within one second', () => {
  expect(titles(false)).toEqual(['Protect', 'start', 'Stop web', 'create'])
})

test('entries wait until the operations of their time are loaded', () => {
  expect(titles(true)).not.toContain('create')
})
