/** Short ways to write the changes of a plan. */
import { generateKeyPairSync } from 'node:crypto'

import type { ChangeRequest, Inputs } from '@sextant/resources'

export const create = (kind: string, inputs: Inputs, key?: string): ChangeRequest => ({
  key,
  action: 'create',
  kind,
  inputs,
})
export const update = (kind: string, id: string, inputs: Inputs): ChangeRequest => ({
  action: 'update',
  kind,
  id,
  inputs,
})
export const adopt = (kind: string, id: string, inputs?: Inputs): ChangeRequest => ({
  action: 'adopt',
  kind,
  id,
  inputs,
})
export const remove = (kind: string, id: string): ChangeRequest => ({ action: 'delete', kind, id })
export const forget = (kind: string, id: string): ChangeRequest => ({ action: 'forget', kind, id })

/** Matches a plan whose one change has nothing to do. */
export const NO_CHANGE = { changes: [{ effect: 'none', destructive: false, fields: [] }] }

/** The least that an instance needs. */
export function instanceInputs(name: string, more: Inputs = {}): Inputs {
  return { name, imageName: 'cirros', flavorName: 'm1.tiny', networks: [{ name: 'private' }], ...more }
}

/** A new Ed25519 key, as the line in a .pub file. */
export function newPublicKey(): string {
  const point = generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'der' }).subarray(-32)
  const blob = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20', 'latin1'), point])
  return `ssh-ed25519 ${blob.toString('base64')} someone@example`
}
