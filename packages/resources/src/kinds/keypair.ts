import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { text } from '../values.ts'
import { output, region, valueSpecs } from './common.ts'

const PRIVATE_KEY = /PRIVATE KEY|PuTTY-User-Key-File/i
const OPENSSH_LINE = /^(ssh|ecdsa|sk)-[\w@.-]+[ \t]+[A-Za-z0-9+/]{20,}={0,2}([ \t].*)?$/

const PARTS = new Map([
  ['ssh-ed25519', 2],
  ['ssh-rsa', 3],
  ['ssh-dss', 5],
])

/** A key is its type and then its numbers, each after its length. A copy that was cut short does not add up. */
function isWhole(line: string): boolean {
  const [type = '', encoded = ''] = line.split(/[ \t]+/)
  if (encoded.length % 4 !== 0) return false
  let rest = atob(encoded)
  const parts: string[] = []
  while (rest.length >= 4) {
    const end = 4 + [0, 1, 2, 3].reduce((length, index) => length * 256 + rest.charCodeAt(index), 0)
    if (end > rest.length) return false
    parts.push(rest.slice(4, end))
    rest = rest.slice(end)
  }
  return rest === '' && parts[0] === type && parts.length >= (PARTS.get(type) ?? 3)
}

const publicKey = text(
  16_384,
  z.refine((key) => !PRIVATE_KEY.test(key), {
    error:
      'This is a private key, which must stay with you. Use the public one, from the file that ends in .pub.',
    abort: true,
  }),
  z.regex(OPENSSH_LINE, {
    error: 'Enter one OpenSSH public key: a single line that starts like ssh-ed25519 or ssh-rsa.',
    abort: true,
  }),
  z.refine(isWhole, 'This key is damaged or cut short. Copy the whole line again.'),
)

export const keypair = defineKind({
  name: 'keypair',
  label: 'key pair',
  plural: 'key pairs',
  summary: 'A key pair lets you sign in to your instances over SSH. It is yours in every project.',
  service: 'compute',
  provider: { pulumi: 'compute/keypair:Keypair', terraform: 'compute_keypair_v2' },
  owner: 'user',
  group: 'Compute',
  inputs: z.strictObject({
    name: field(
      text(255, z.regex(/^(?!\.\.?$)[\w @.-]+$/, 'Use letters, digits, spaces and _ - @ . only.')),
      {
        label: 'Name',
        effect: 'replace',
      },
    ),
    publicKey: field(publicKey, {
      label: 'Public key',
      effect: 'replace',
      widget: 'publicKey',
      format: 'code',
    }),
    valueSpecs,
    region,
  }),
  outputs: z.object({
    fingerprint: output.code('Fingerprint'),
    algorithm: output.text('Algorithm'),
    privateKey: output.text('Private key', {
      help: 'Always null: keys are made in the browser, and the private one stays there.',
    }),
  }),
  columns: ['algorithm', 'fingerprint'],
})
