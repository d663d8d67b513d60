import { constants, createHash, createPublicKey, generateKeyPairSync, publicEncrypt } from 'node:crypto'

/** How many fields follow the type in a key of that type. */
const FIELDS = new Map([
  ['ssh-ed25519', 1],
  ['ssh-rsa', 2],
  ['ssh-dss', 4],
  ['ecdsa-sha2-nistp256', 2],
  ['ecdsa-sha2-nistp384', 2],
  ['ecdsa-sha2-nistp521', 2],
])
const ED25519_BYTES = 32

/** An OpenSSH public key line. Its blob is a series of fields, each behind a 32-bit length. */
export function publicKeyLine(type: string, fields: Buffer[], comment: string): string {
  const blob = [Buffer.from(type), ...fields].flatMap((field) => {
    const length = Buffer.alloc(4)
    length.writeUInt32BE(field.length)
    return [length, field]
  })
  return `${type} ${Buffer.concat(blob).toString('base64')} ${comment}`
}

function fieldsOf(blob: Buffer): Buffer[] {
  const fields: Buffer[] = []
  let offset = 0
  while (offset + 4 <= blob.length) {
    const end = offset + 4 + blob.readUInt32BE(offset)
    fields.push(blob.subarray(offset + 4, end))
    offset = end
  }
  return offset === blob.length ? fields : []
}

/** The MD5 fingerprint that Nova shows, or undefined if this is not a public key. */
export function fingerprintOf(line: string): string | undefined {
  const [type = '', encoded = ''] = line.split(/\s+/)
  const blob = Buffer.from(encoded, 'base64')
  const [innerType, ...fields] = fieldsOf(blob)
  if (innerType?.toString() !== type || fields.length !== FIELDS.get(type)) return undefined
  if (type === 'ssh-ed25519' && fields[0]?.length !== ED25519_BYTES) return undefined
  return createHash('md5').update(blob).digest('hex').match(/../g)?.join(':')
}

/** Base64 of the text under RSA PKCS#1 v1.5, or undefined if the key is of another kind. */
export function encryptTo(line: string, text: string): string | undefined {
  const [type, e, n] = fieldsOf(Buffer.from(line.split(/\s+/)[1] ?? '', 'base64'))
  if (type?.toString() !== 'ssh-rsa' || !e || !n) return undefined
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'RSA', e: e.toString('base64url'), n: n.toString('base64url') },
  })
  return publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, Buffer.from(text)).toString('base64')
}

export function generateKeyPair(): { publicKey: string; privateKey: string } {
  const pair = generateKeyPairSync('rsa', { modulusLength: 2048 })
  const { e = '', n = '' } = pair.publicKey.export({ format: 'jwk' })
  // The leading zero keeps the modulus positive.
  const modulus = Buffer.concat([Buffer.of(0), Buffer.from(n, 'base64url')])
  return {
    publicKey: publicKeyLine('ssh-rsa', [Buffer.from(e, 'base64url'), modulus], 'Generated-by-Nova'),
    privateKey: pair.privateKey.export({ format: 'pem', type: 'pkcs1' }).toString(),
  }
}
