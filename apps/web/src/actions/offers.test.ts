import { kinds } from '@sextant/resources'
import { expect, test } from 'vitest'

import { offersFor, whyNot } from './offers.ts'

const row = (status, more = {}) => ({ id: '1', name: 'web', status, ...more })
const unfolded = (each) =>
  offersFor(kinds.instance, each)
    .filter(({ menu }) => menu !== 'folded')
    .map(({ name }) => name)

test('a menu lists whichever of an action and its reverse applies', () => {
  expect(unfolded(row('ACTIVE'))).toEqual(['stop', 'reboot', 'snapshot'])
  expect(unfolded(row('SHUTOFF', { locked: true }))).toEqual(['start', 'reboot', 'unlock', 'snapshot'])
  expect(unfolded(row('VERIFY_RESIZE'))).toEqual(expect.arrayContaining(['confirmResize', 'revertResize']))
})

test('no action that could run is hidden', () => {
  const actions = Object.entries(kinds.instance.actions)
  for (const status of new Set(actions.flatMap(([, { from = [] }]) => from))) {
    for (const each of [row(status), row(status, { locked: true })]) {
      const possible = actions.filter(([, action]) => !whyNot(action, each)).map(([name]) => name)
      expect(offersFor(kinds.instance, each).map(({ name }) => name)).toEqual(
        expect.arrayContaining(possible),
      )
    }
  }
})
