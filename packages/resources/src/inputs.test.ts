import { expect, test } from 'vitest'

import { applyPatch, checkInputs, checkPatch } from './inputs.ts'
import { allKinds, findKind, kinds } from './registry.ts'
import { maskSecrets } from './secrets.ts'

const { cluster, instance, keypair } = kinds
const KEY = 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl'

test('values are taken as people type them', () => {
  const typed = {
    name: ' web ',
    flavorId: 1,
    imageName: 'cirros',
    powerState: ' SHUTOFF',
    configDrive: 'True',
    metadata: { ' port ': 80 },
    keyPair: null,
  }
  expect(checkInputs(instance, typed).inputs).toEqual({
    name: 'web',
    flavorId: '1',
    imageName: 'cirros',
    powerState: 'shutoff',
    configDrive: true,
    metadata: { port: '80' },
  })
  expect(
    checkInputs(cluster, { name: 'k', clusterTemplateId: 't', nodeCount: ' 3 ' }).inputs?.nodeCount,
  ).toBe(3)
  expect(checkInputs(keypair, { name: 'k', publicKey: `\uFEFF${KEY} me@host\r\n` }).inputs?.publicKey).toBe(
    `${KEY} me@host`,
  )
})

test('a number may keep its quotes, and a duration its spaces', () => {
  expect(checkPatch(cluster, { nodeCount: '"20"', masterCount: " '3' " }).inputs).toEqual({
    nodeCount: 20,
    masterCount: 3,
  })
  expect(checkPatch(cluster, { nodeCount: '2.5' }).errors).toEqual([
    { path: 'nodeCount', message: 'Enter a whole number.' },
  ])
  expect(checkPatch(instance, { timeouts: { create: '1 h 45 M' } }).errors).toBeUndefined()
})

test('every problem is named at once, each on its field', () => {
  const { errors } = checkInputs(instance, { name: ' ', networks: [{}], tags: ['a,b'], flavour: 'x' })
  expect(errors?.map((error) => error.path)).toEqual([
    'name',
    'networks.0.uuid',
    'tags.0',
    'flavour',
    'imageId',
    'flavorId',
  ])
})

test('a private key is refused without being quoted', () => {
  const { errors } = checkInputs(keypair, {
    name: 'k',
    publicKey: '-----BEGIN OPENSSH PRIVATE KEY-----\nhush',
  })
  expect(errors).toEqual([
    { path: 'publicKey', message: expect.stringMatching(/^This is a private key(?!.*hush)/s) },
  ])
})

test('a public key that is cut short anywhere is refused', () => {
  for (let length = 1; length < KEY.length; length += 1) {
    expect(checkPatch(keypair, { publicKey: KEY.slice(0, length) }).errors).toMatchObject([
      { path: 'publicKey' },
    ])
  }
})

test('user data is limited in bytes, not in characters', () => {
  expect(checkPatch(instance, { userData: 'a'.repeat(49_149) }).errors).toBeUndefined()
  expect(checkPatch(instance, { userData: 'é'.repeat(24_575) }).errors).toMatchObject([{ path: 'userData' }])
})

test('a patch may reset an optional field but not a required one', () => {
  expect(checkPatch(instance, { keyPair: null }).inputs).toEqual({ keyPair: null })
  expect(checkPatch(instance, { name: null }).errors).toEqual([
    { path: 'name', message: 'This is required.' },
  ])
})

test('setting one of a pair clears the other', () => {
  expect(
    applyPatch(instance, { flavorId: '1', keyPair: 'k', name: 'a' }, { flavorName: 'small', keyPair: null }),
  ).toEqual({ flavorName: 'small', name: 'a' })
})

test('a password is hidden from everyone, and user data from all but its author', () => {
  const inputs = { name: 'a', adminPass: 'p', userData: 'u' }
  expect(maskSecrets(instance.inputFields, inputs, () => true)).toEqual({
    ...inputs,
    adminPass: { $secret: true },
  })
  expect(maskSecrets(instance.inputFields, inputs, () => false).userData).toEqual({ $secret: true })
})

test('every input declares its effect, and every reference a kind that exists', () => {
  for (const kind of allKinds) {
    expect(kind.inputFields.filter((each) => !each.effect)).toEqual([])
    expect(
      [...kind.inputFields, ...kind.outputFields].filter(({ ref }) => ref && !findKind(ref.kind)),
    ).toEqual([])
  }
})
