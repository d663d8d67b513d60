export type KeyType = 'ed25519' | 'rsa'

export interface KeyPair {
  /** One line, as in authorized_keys. */
  publicKey: string
  privateKey: string
}

/** A string of bytes after its length, as SSH writes it. */
function framed(bytes: string): string {
  return String.fromCharCode(...[24, 16, 8, 0].map((shift) => (bytes.length >>> shift) & 0xff)) + bytes
}

function sshNumber(base64url = ''): string {
  const bytes = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'))
  // SSH's numbers are signed.
  return framed(bytes.charCodeAt(0) > 0x7f ? `\0${bytes}` : bytes)
}

/** The private half is PKCS #8, which both OpenSSH and OpenSSL read: a Windows password takes the latter. */
async function makeRsa(comment: string): Promise<KeyPair> {
  const pair = await crypto.subtle.generateKey(
    {
      name: 'RSASSA-PKCS1-v1_5',
      modulusLength: 3072,
      publicExponent: Uint8Array.of(1, 0, 1),
      hash: 'SHA-256',
    },
    true,
    ['sign', 'verify'],
  )
  const { e, n } = await crypto.subtle.exportKey('jwk', pair.publicKey)
  const der = new Uint8Array(await crypto.subtle.exportKey('pkcs8', pair.privateKey))
  const lines = btoa(String.fromCharCode(...der)).replaceAll(/.{1,64}/g, '$&\n')
  return {
    publicKey: `ssh-rsa ${btoa(framed('ssh-rsa') + sshNumber(e) + sshNumber(n))} ${comment}`,
    privateKey: `-----BEGIN PRIVATE KEY-----\n${lines}-----END PRIVATE KEY-----\n`,
  }
}

export async function makeKeyPair(type: KeyType, comment: string): Promise<KeyPair> {
  if (type === 'rsa') return makeRsa(comment)
  const { getKeys } = await import('micro-key-producer/ssh.js')
  const { publicKey, privateKey } = getKeys(crypto.getRandomValues(new Uint8Array(32)), comment)
  return { publicKey, privateKey }
}
