/** RSA decryption with PKCS#1 v1.5 padding, which Windows guests use for their password and WebCrypto lacks. */

interface PrivateKey {
  modulus: bigint
  exponent: bigint
}

const PEM = /-----BEGIN ([A-Z\d ]*)PRIVATE KEY-----([^]*?)(-----END|$)/
const RSA_OID = 0x2a864886f70d010101n

const DAMAGED = 'This key is damaged or cut short. Use the whole file.'
const NOT_RSA = 'This is not an RSA key. Windows encrypts its password only to an RSA key pair.'
const LOCKED =
  'This key is protected by a passphrase. Make a copy, remove the passphrase from it with ssh-keygen -p -N "" -f <copy>, and use that.'
const WRONG =
  'This key does not fit. Use the private key of the key pair that the instance was launched with.'

const toNumber = (bytes: Uint8Array) => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n)

function fromBase64(text: string, complaint: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))
  } catch {
    throw new Error(complaint)
  }
}

class Reader {
  constructor(private rest: Uint8Array) {}

  take(length: number): Uint8Array {
    if (length > this.rest.length) throw new Error(DAMAGED)
    const taken = this.rest.subarray(0, length)
    this.rest = this.rest.subarray(length)
    return taken
  }

  private count = (width: number) => Number(toNumber(this.take(width)))

  /** SSH puts four bytes of length before each value. */
  ssh = () => this.take(this.count(4))

  /** DER puts a tag, and then the length or the width of the length. */
  der(): Uint8Array {
    this.take(1)
    const first = this.count(1)
    return this.take(first < 0x80 ? first : this.count(first - 0x80))
  }
}

function readPkcs1(bytes: Uint8Array): PrivateKey {
  const key = new Reader(new Reader(bytes).der())
  const [_version, modulus, _publicExponent, exponent] = [key.der(), key.der(), key.der(), key.der()]
  return { modulus: toNumber(modulus), exponent: toNumber(exponent) }
}

function readPkcs8(bytes: Uint8Array): PrivateKey {
  const info = new Reader(new Reader(bytes).der())
  const [_version, algorithm, key] = [info.der(), info.der(), info.der()]
  if (toNumber(new Reader(algorithm).der()) !== RSA_OID) throw new Error(NOT_RSA)
  return readPkcs1(key)
}

function readOpenSsh(bytes: Uint8Array): PrivateKey {
  const file = new Reader(bytes)
  file.take('openssh-key-v1\0'.length)
  const [cipher, _kdf, _options, _keyCount] = [file.ssh(), file.ssh(), file.ssh(), file.take(4)]
  const words = new TextDecoder()
  if (words.decode(new Reader(file.ssh()).ssh()) !== 'ssh-rsa') throw new Error(NOT_RSA)
  if (words.decode(cipher) !== 'none') throw new Error(LOCKED)
  const key = new Reader(file.ssh())
  const [_checks, _type, modulus, _publicExponent, exponent] = [
    key.take(8),
    key.ssh(),
    key.ssh(),
    key.ssh(),
    key.ssh(),
  ]
  return { modulus: toNumber(modulus), exponent: toNumber(exponent) }
}

const READERS = new Map([
  ['RSA ', readPkcs1],
  ['', readPkcs8],
  ['OPENSSH ', readOpenSsh],
])

function whyNoKey(text: string): string {
  if (text.includes('PuTTY-User-Key-File'))
    return 'This is a PuTTY key. Export it from PuTTYgen as an OpenSSH key.'
  if (/PUBLIC KEY|^\s*(ssh|ecdsa)-/.test(text))
    return 'This is a public key. Use the private one, from the file without .pub.'
  return 'Enter a private key. Its first line holds BEGIN and PRIVATE KEY.'
}

function readKey(text: string): PrivateKey {
  const [, form, body] = PEM.exec(text) ?? []
  if (form === undefined || body === undefined) throw new Error(whyNoKey(text))
  if (form === 'ENCRYPTED ' || body.includes('Proc-Type:')) throw new Error(LOCKED)
  const read = READERS.get(form)
  if (!read) throw new Error(NOT_RSA)
  return read(fromBase64(body, DAMAGED))
}

function power(base: bigint, { exponent, modulus }: PrivateKey): bigint {
  let result = 1n
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % modulus
  return result
}

/** `keyFile` is in OpenSSH, PKCS#1 or PKCS#8 form, and `encrypted` is base64. */
export function decrypt(keyFile: string, encrypted: string): string {
  const key = readKey(keyFile)
  const cipher = fromBase64(encrypted, 'What the instance stored is not an encrypted password.')
  const sealed = toNumber(cipher)
  if (sealed >= key.modulus) throw new Error(WRONG)
  const width = Math.ceil(key.modulus.toString(16).length / 2)
  const hex = power(sealed, key)
    .toString(16)
    .padStart(width * 2, '0')
  const block = Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
  // The padding is 0, 2, at least eight bytes that are not 0, and 0.
  const end = block.indexOf(0, 2)
  if (block[0] !== 0 || block[1] !== 2 || end < 10) throw new Error(WRONG)
  return new TextDecoder().decode(block.subarray(end + 1))
}
