import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

import { pairItems } from './compare.ts'
import { diff, gravestEffect, presentInputs } from './diff.ts'
import { applyPatch } from './inputs.ts'
import { kinds } from './registry.ts'

const { instance } = kinds
const seeded = { seed: 20_261, numRuns: 300 }

const word = fc.constantFrom('a', 'b', 'c', 'constructor')
const nic = fc.record(
  { uuid: word, fixedIpV4: fc.constantFrom('10.0.0.1', '10.0.0.2') },
  { requiredKeys: ['uuid'] },
)
const inputs = fc.record(
  {
    name: word,
    flavorId: word,
    imageId: word,
    keyPair: word,
    networks: fc.array(nic, { maxLength: 4 }),
    securityGroupIds: fc.array(word),
    metadata: fc.dictionary(word, word),
    tags: fc.array(word),
    userData: word,
    configDrive: fc.boolean(),
    powerState: fc.constantFrom('active', 'shutoff'),
  },
  { requiredKeys: [] },
)

/** What a cloud makes of inputs: it reorders, fills in, adds things of its own, and keeps some to itself. */
function asCloudHas({ userData: _unreadable, ...asked }) {
  return {
    configDrive: false,
    powerState: 'active',
    availabilityZone: 'picked',
    ...asked,
    networks: asked.networks?.map((each) => ({ fixedIpV4: '10.0.0.1', ...each })).toReversed(),
    securityGroupIds: [...new Set(asked.securityGroupIds)].toReversed(),
    metadata: { foreign: 'x', ...asked.metadata },
    tags: ['foreign', ...new Set(asked.tags)],
  }
}

const afterApplying = (asked) => ({ live: asCloudHas(asked), tracked: asked, madeHere: true })

describe('for any inputs', () => {
  test('asking again for what was applied changes nothing', () => {
    fc.assert(
      fc.property(inputs, (asked) => {
        expect(diff(instance, afterApplying(asked), asked)).toEqual([])
      }),
      seeded,
    )
  })

  test('sending back what was read changes nothing', () => {
    fc.assert(
      fc.property(inputs, (asked) => {
        const known = afterApplying(asked)
        expect(diff(instance, known, presentInputs(instance, known))).toEqual([])
      }),
      seeded,
    )
  })

  test('only what a patch names can change, and once it is applied nothing is left', () => {
    fc.assert(
      fc.property(inputs, inputs, (first, patch) => {
        for (const { path } of diff(instance, afterApplying(first), patch)) expect(patch).toHaveProperty(path)
        expect(diff(instance, afterApplying(applyPatch(instance, first, patch)), patch)).toEqual([])
      }),
      seeded,
    )
  })

  test('a change of metadata is never missed, and never involves the keys of others', () => {
    const metadata = fc.dictionary(word, word)
    fc.assert(
      fc.property(metadata, metadata, (before, after) => {
        const changes = diff(instance, afterApplying({ metadata: before }), { metadata: after })
        const text = (map) => JSON.stringify(Object.entries(map).toSorted(([a], [b]) => a.localeCompare(b)))
        expect(changes.map(({ from, to }) => [text(from), text(to)])).toEqual(
          text(before) === text(after) ? [] : [[text(before), text(after)]],
        )
      }),
      seeded,
    )
  })

  test('pairing finds as many pairs as trying every assignment does', () => {
    const best = ([first, ...rest], used = []) =>
      first
        ? Math.max(
            best(rest, used),
            ...first.filter((spot) => !used.includes(spot)).map((spot) => 1 + best(rest, [...used, spot])),
          )
        : 0
    fc.assert(
      fc.property(fc.array(fc.subarray([0, 1, 2, 3]), { maxLength: 5 }), (wanted) => {
        const pairs = pairItems(wanted, [0, 1, 2, 3], (fits, spot) => fits.includes(spot))
        expect(new Set(pairs.filter((spot) => spot >= 0)).size).toBe(best(wanted))
        expect(pairs.every((spot, index) => spot < 0 || wanted[index].includes(spot))).toBe(true)
      }),
      seeded,
    )
  })
})

test('a pair is compared by id, and reported as it was written', () => {
  const known = { live: { flavorId: '1', flavorName: 'tiny' } }
  const patch = { flavorId: '2', flavorName: 'small' }
  expect(diff(instance, known, patch, ['flavorName'])).toEqual([
    { path: 'flavorName', from: 'tiny', to: 'small', effect: 'resize' },
  ])
  expect(diff(instance, known, patch, ['flavorId'])).toEqual([
    { path: 'flavorId', from: '1', to: '2', effect: 'resize' },
  ])
  expect(diff(instance, known, { flavorId: '1', flavorName: 'renamed' }, ['flavorName'])).toEqual([])
})

test('null restores a default, clears a value, and leaves alone what the cloud chose', () => {
  const known = { live: { powerState: 'shutoff', keyPair: 'mine', availabilityZone: 'az-1' } }
  expect(diff(instance, known, { powerState: null, keyPair: null, availabilityZone: null })).toEqual([
    { path: 'keyPair', from: 'mine', to: null, effect: 'rebuild' },
    { path: 'powerState', from: 'shutoff', to: 'active', effect: 'inPlace' },
  ])
})

test('an unreadable value is unknown unless it is tracked or the resource was made here', () => {
  expect(diff(instance, { live: {} }, { userData: 'x' })).toEqual([
    { path: 'userData', from: null, to: 'x', effect: 'rebuild', unknown: true },
  ])
  expect(diff(instance, { live: {}, tracked: { userData: 'x' } }, { userData: 'x' })).toEqual([])
  expect(diff(kinds.cluster, { live: {} }, { mergeLabels: false })).toEqual([])
  expect(diff(instance, { live: {}, madeHere: true }, { userData: null })).toEqual([])
})

test('asking for no groups again keeps the default group, but emptying a list empties it', () => {
  const live = { securityGroupIds: ['default'] }
  expect(diff(instance, { live, tracked: { securityGroupIds: [] } }, { securityGroupIds: [] })).toEqual([])
  expect(diff(instance, { live, tracked: live }, { securityGroupIds: [] })).toMatchObject([
    { from: ['default'], to: [] },
  ])
})

test('the gravest field decides the effect', () => {
  const effectOf = (patch) =>
    gravestEffect(diff(instance, { live: { name: 'a', flavorId: '1', imageId: 'i' } }, patch))
  expect(
    [
      {},
      { name: 'b' },
      { name: 'b', flavorId: '2' },
      { flavorId: '2', imageId: 'j' },
      { imageId: 'j', configDrive: true },
    ].map(effectOf),
  ).toEqual(['none', 'inPlace', 'resize', 'rebuild', 'replace'])
})
