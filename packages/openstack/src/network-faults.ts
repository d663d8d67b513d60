import type { ErrorCode } from './errors.ts'

export interface NetworkFault {
  code: ErrorCode
  /** Completes "Nova at host:port …". */
  words: string
  /** Whether trying again at once stands a chance. */
  transient?: boolean
}

const FAULTS: [RegExp, NetworkFault][] = [
  [/^ECONNREFUSED$/, { code: 'unreachable', words: 'refused the connection', transient: true }],
  [
    /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/,
    { code: 'unreachable', words: 'closed the connection before it had answered', transient: true },
  ],
  [/^ENOTFOUND$/, { code: 'unreachable', words: 'cannot be reached: its host name is unknown' }],
  [/^EAI_/, { code: 'unreachable', words: 'cannot be reached: looking up its name failed', transient: true }],
  [
    /^E(HOST|NET)(UNREACH|DOWN)$/,
    { code: 'unreachable', words: 'cannot be reached: there is no route to it' },
  ],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, { code: 'unreachable', words: 'does not respond' }],
  [/^CERT_HAS_EXPIRED$/, { code: 'unreachable', words: 'has a certificate that has expired' }],
  [/ALTNAME_INVALID$/, { code: 'unreachable', words: 'has a certificate made out to another host' }],
  [
    /SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|^CERT_SIGNATURE_FAILURE$/,
    {
      code: 'unreachable',
      words: 'has a certificate that is not trusted: name its CA as cacert in clouds.yaml',
    },
  ],
  [
    /ALERT_(CERTIFICATE_|BAD_CERTIFICATE|UNKNOWN_CA)/,
    {
      code: 'unreachable',
      words: 'wants a client certificate that it trusts: see cert and key in clouds.yaml',
    },
  ],
  [
    /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/,
    { code: 'unreachable', words: 'does not speak TLS: its address may need http://' },
  ],
  [/^HPE_|^HTTPParserError$/, { code: 'badReply', words: 'did not answer in HTTP' }],
  [/^UND_ERR_RES_EXCEEDED_MAX_SIZE$/, { code: 'badReply', words: 'sent a reply that is too large' }],
]

export function describeFault(error: Error): NetworkFault {
  const code = 'code' in error && typeof error.code === 'string' ? error.code : error.name
  const known = FAULTS.find(([pattern]) => pattern.test(code))
  return known?.[1] ?? { code: 'unreachable', words: `cannot be reached (${code})` }
}
