import type { ServiceName } from './services.ts'

export type ErrorCode =
  | 'unauthorized'
  | 'passcodeRequired'
  | 'forbidden'
  | 'quota'
  | 'notFound'
  | 'conflict'
  | 'badRequest'
  | 'rateLimited'
  | 'serverError'
  | 'unreachable'
  | 'timeout'
  | 'badReply'
  | 'noService'
  | 'unsupportedVersion'

export interface ErrorDetails {
  code: ErrorCode
  service: ServiceName
  status?: number
  requestId?: string
  maybeDone?: boolean
  retryAfterMs?: number
}

/** Any failure of a call to the cloud. Its message is fit to show to the user. */
export class OpenStackError extends Error {
  override readonly name = 'OpenStackError'
  readonly code: ErrorCode
  readonly service: ServiceName
  readonly status?: number
  readonly requestId?: string
  /** True when a mutating call may have been carried out all the same: look before repeating it. */
  readonly maybeDone: boolean
  /** How long the service asked to be left alone. */
  readonly retryAfterMs?: number

  constructor(message: string, details: ErrorDetails) {
    super(message)
    this.code = details.code
    this.service = details.service
    this.status = details.status
    this.requestId = details.requestId
    this.maybeDone = details.maybeDone ?? false
    this.retryAfterMs = details.retryAfterMs
  }

  /** The same failure, explained by a caller that knows better what it means. */
  reworded(code: ErrorCode, message: string): OpenStackError {
    const { service, status, requestId, maybeDone, retryAfterMs } = this
    return new OpenStackError(message, { code, service, status, requestId, maybeDone, retryAfterMs })
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is OpenStackError {
  return error instanceof OpenStackError && codes.includes(error.code)
}

/** A mistake in how a cloud is described. Its message is one line and never quotes a secret. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError'
}
