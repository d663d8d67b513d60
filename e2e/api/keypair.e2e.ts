import { create, newPublicKey, NO_CHANGE, remove, update } from '../support/changes.ts'
import { expect, test } from '../support/fixtures.ts'
import { problemOf, Sextant } from '../support/sextant.ts'

test('creates, replaces and deletes a key pair', async ({ sextant, witness }) => {
  const [name, publicKey, nextKey] = ['my laptop', newPublicKey(), newPublicKey()]
  // As pasted from a file that was saved on Windows.
  const inputs = { name, publicKey: `\uFEFF${publicKey}\r\n` }
  const plan = await sextant.plan(create('keypair', inputs))
  expect(plan.changes).toMatchObject([{ effect: 'create', destructive: false, id: null }])
  expect(await witness.keypairs()).toEqual([])

  await sextant.apply(plan)
  const made = await witness.keypairs()
  expect(made).toMatchObject([{ name, public_key: publicKey }])
  expect(await sextant.read('keypair', name)).toMatchObject({
    importId: name,
    tracked: true,
    inputs: { name, publicKey },
    outputs: { fingerprint: made[0]?.fingerprint },
  })
  expect(await sextant.plan(update('keypair', name, inputs))).toMatchObject(NO_CHANGE)

  // The name is taken until the old one is gone, so this replace must delete first.
  const replace = await sextant.plan(update('keypair', name, { publicKey: nextKey }))
  expect(replace.changes).toMatchObject([{ effect: 'replace', destructive: true }])
  await sextant.apply(replace)
  expect(await witness.keypairs()).toMatchObject([{ name, public_key: nextKey }])
  expect(await sextant.read('keypair', name)).toMatchObject({ tracked: true })

  await sextant.change(update('keypair', name, { name: 'desk' }))
  expect(await witness.keypairs()).toMatchObject([{ name: 'desk', public_key: nextKey }])

  await sextant.change(remove('keypair', 'desk'))
  expect(await witness.keypairs()).toEqual([])
  expect(await sextant.drift()).toEqual([])
})

test('refuses a taken name and a private key, on their fields', async ({ sextant, witness }) => {
  await witness.nova.create('/os-keypairs', 'keypair', { name: 'taken', public_key: newPublicKey() })
  const taken = await problemOf(
    sextant.tryPlan(create('keypair', { name: 'taken', publicKey: newPublicKey() })),
  )
  expect(taken).toMatchObject({ status: 422, errors: [{ path: expect.stringMatching(/\bname$/) }] })

  const publicKey = '-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n-----END OPENSSH PRIVATE KEY-----'
  const mistaken = await problemOf(sextant.tryPlan(create('keypair', { name: 'oops', publicKey })))
  expect(mistaken.errors).toEqual([
    { path: expect.stringMatching(/\bpublicKey$/), message: expect.stringContaining('private key') },
  ])
  expect(JSON.stringify(mistaken)).not.toContain('bm90IGEga2V5')
})

test('a key pair follows its user into every project, and no one else sees it', async ({
  sextant,
  project,
  tenancy,
}) => {
  const second = await tenancy.addBareProject()
  await tenancy.grant(project.member, second, 'member')
  await sextant.create('keypair', { name: 'mine', publicKey: newPublicKey() })

  const mine = await Sextant.signIn(project.member, second.id)
  expect(await mine.read('keypair', 'mine')).toMatchObject({ tracked: true })
  const colleague = await Sextant.signIn(project.reader, project.id)
  expect((await colleague.list('keypair')).items).toEqual([])
  expect(await colleague.drift()).toEqual([])
  expect(await colleague.history('keypair', 'mine')).toEqual([])
})
