import { type ErrorCode, OpenStackError } from '@sextant/openstack'
import { type FieldError, type Problem, type ProblemCode, PROBLEMS } from '@sextant/resources'

/** A failure that the user should read about. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError'
  readonly code: ProblemCode
  readonly errors?: FieldError[]
  readonly requestId?: string
  /** The key of the change that it is about. */
  change?: string

  constructor(code: ProblemCode, detail: string, more: { errors?: FieldError[]; requestId?: string } = {}) {
    super(detail)
    this.code = code
    this.errors = more.errors
    this.requestId = more.requestId
  }
}

export function invalid(...errors: FieldError[]): ProblemError {
  const detail = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join(' ')
  return new ProblemError('invalid', detail, { errors })
}

/** The cloud cannot make this change to the resource itself. The user may ask for a replacement instead. */
export function needsReplace(path: string, message: string): ProblemError {
  return new ProblemError('needsReplace', message, { errors: [{ path, message }] })
}

const CLOUD_CODES: Record<ErrorCode, ProblemCode> = {
  // Keystone vouched for the token a moment ago, so signing in again would not help.
  unauthorized: 'cloudError',
  passcodeRequired: 'passcodeRequired',
  forbidden: 'forbidden',
  quota: 'quotaExceeded',
  notFound: 'notFound',
  conflict: 'conflict',
  badRequest: 'refused',
  rateLimited: 'rateLimited',
  serverError: 'cloudError',
  unreachable: 'cloudUnreachable',
  timeout: 'cloudTimeout',
  badReply: 'cloudError',
  noService: 'serviceMissing',
  unsupportedVersion: 'unsupported',
}

/** Whether the error is one that we foresaw, as opposed to a fault of ours that belongs in the log. */
export function isForeseen(error: unknown): error is ProblemError | OpenStackError {
  return error instanceof ProblemError || error instanceof OpenStackError
}

export function problemOf(code: ProblemCode, detail: string): Problem {
  const [status, title] = PROBLEMS[code]
  return { title, status, code, detail }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) {
    return { ...problemOf(error.code, error.message), errors: error.errors, requestId: error.requestId }
  }
  if (error instanceof OpenStackError) {
    return { ...problemOf(CLOUD_CODES[error.code], error.message), requestId: error.requestId }
  }
  return problemOf('internal', 'Sextant ran into a fault of its own. The server’s log has the details.')
}

export interface Log {
  info(facts: object, message: string): void
  error(facts: object, message: string): void
}
