import { createPrivateKey, createPublicKey } from 'node:crypto'

const PKCS8_ED25519 = Buffer.from('302e020100300506032b657004220420', 'hex')

/** Derives the public key from the secret half of an OpenSSH Ed25519 file, ignoring the copies that it holds. */
export function publicKeyOf(privateKeyFile: string): string {
  const base64 = /^-----BEGIN OPENSSH PRIVATE KEY-----\n([^-]+)-----END OPENSSH PRIVATE KEY-----\n$/.exec(
    privateKeyFile,
  )?.[1]
  if (!base64) throw new Error('This is not an OpenSSH private key.')
  const bytes = Buffer.from(base64, 'base64')

  let offset = 'openssh-key-v1\0'.length
  function next(skipped = 0): Buffer {
    const start = offset + skipped + 4
    offset = start + bytes.readUInt32BE(start - 4)
    return bytes.subarray(start, offset)
  }
  const [_cipher, _kdf, _options, _publicBlob] = [next(), next(), next(), next(4)]
  // The private part starts with its length and two check numbers.
  const [type, _point, secret] = [next(12), next(), next()]

  const key = createPrivateKey({
    key: Buffer.concat([PKCS8_ED25519, secret.subarray(0, 32)]),
    format: 'der',
    type: 'pkcs8',
  })
  const point = createPublicKey(key).export({ type: 'spki', format: 'der' }).subarray(-32)
  const blob = Buffer.concat([Buffer.of(0, 0, 0, type.length), type, Buffer.of(0, 0, 0, 32), point])
  return `${type.toString()} ${blob.toString('base64')}`
}
