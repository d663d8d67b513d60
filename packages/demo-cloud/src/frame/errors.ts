/** A refusal. Each service wraps it in its own kind of body. */
export class ApiError extends Error {
  readonly status: number
  /** The name of the exception, which Neutron reports. */
  readonly type: string | undefined

  constructor(status: number, message: string, type?: string) {
    super(message)
    this.status = status
    this.type = type
  }
}

export function fail(status: number, message: string, type?: string): never {
  throw new ApiError(status, message, type)
}

export function unauthorized(): never {
  fail(401, 'The request you have made requires authentication.')
}
