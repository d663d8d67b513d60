/**
 * No input of compute is accepted and then ignored. Each has a row or a behaviour.
 *
 * A row gives `inputs` to lay over its kind's `base`, and the call that creating it `sends`: the method, the end
 * of the path and part of the body. The row is then run as an edit of `base` with `before` laid over it, which must
 * send the same call unless `edit` names another.
 */
import { allKinds, findKind, nestedFields } from '@sextant/resources'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'

import { behaviours } from './test/behaviours.ts'
import { startConsole } from './test/console.ts'
import { SEEN_LIVE } from './test/instance-cases.ts'
import { furnishForCases, kindCases } from './test/kind-cases.ts'
import { networkBehaviours } from './test/network-cases.ts'

const app = await startConsole()
afterAll(() => app.close())

const ids = await furnishForCases(app)
const table = kindCases(ids)
const steering = { ...behaviours(app, ids), ...networkBehaviours(app) }

function pathsOf(fields, prefix): string[] {
  return fields.flatMap(({ name, shape }) =>
    nestedFields(shape).length > 0 ? pathsOf(nestedFields(shape), `${prefix}.${name}`) : `${prefix}.${name}`,
  )
}

function expectSent(calls, [call, body]) {
  const [method, ending] = call.split(' ')
  const candidates = calls.filter(({ line }) => line.startsWith(`${method} `) && line.endsWith(ending))
  const [noun] = Object.keys(body)
  expect(candidates.find((each) => noun in each.body)?.body ?? calls).toMatchObject(body)
}

test('every declared input has a case, and every case an input', () => {
  const managed = allKinds.filter(
    ({ managed, service }) => managed && ['compute', 'volume', 'network'].includes(service),
  )
  const covered = Object.entries(table).flatMap(([kind, { cases }]) =>
    [...Object.keys(cases), 'region'].map((path) => `${kind}.${path}`),
  )
  expect([...covered, ...Object.keys(steering)].toSorted()).toEqual(
    managed.flatMap((kind) => pathsOf(kind.inputFields, kind.name)).toSorted(),
  )
})

describe.each(Object.entries(table))('%s', (kind, { base, cases }) => {
  /** Returns a box, since a replace gives the resource a new id. */
  async function make(inputs) {
    const made = { id: await app.create(kind, inputs) }
    onTestFinished(() => app.remove(kind, made.id))
    return made
  }

  test.each(Object.entries(cases))('%s is sent at creation', async (path, { inputs, sends }) => {
    const [name, nested] = path.split('.')
    expect(nested ? [inputs[name]].flat()[0][nested] : inputs[name]).toBeDefined()
    const sent = app.record()
    const { id } = await make({ ...base, ...inputs })
    expectSent(sent(), sends)
    await app.expectSettled(kind, id, { ...base, ...inputs })
  })

  test.each(Object.entries(cases))('%s is sent by an edit', async (path, row) => {
    const { inputs, sends, edit = sends, before } = row
    const made = await make({ ...base, ...before })
    const { effect } = findKind(kind).inputFields.find(({ name }) => name === path.split('.')[0])
    const planned = await app.plan({ action: 'update', kind, id: made.id, inputs })
    expect(planned.changes ?? planned).toMatchObject([{ effect }])

    const sent = app.record()
    made.id = await app.update(kind, made.id, inputs)
    if (edit === SEEN_LIVE) expect(sent()).not.toEqual([])
    else expectSent(sent(), edit)
    await app.expectSettled(kind, made.id, inputs)
  })

  test('region must be the one in the address', async () => {
    const planIn = (region) => app.plan({ action: 'create', kind, inputs: { ...base, region } })
    expect(await planIn('regionone')).toMatchObject({ changes: [{ kind }] })
    expect(await planIn('Atlantis')).toMatchObject({
      status: 422,
      errors: [{ path: 'changes.0.inputs.region' }],
    })
  })
})

test.each(Object.entries(steering))('%s makes a difference', (_, check) => check())
