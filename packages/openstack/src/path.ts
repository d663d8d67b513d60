import { OpenStackError } from './errors.ts'

// Slashes are refused, not encoded: WSGI decodes %2F before routing, so "a/tags" would name another call.
const NOT_A_SEGMENT = /^\.{0,2}$|\/|\p{Surrogate}/u

/** Builds a request path in which each value stays one segment: path`/servers/${id}/action`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  const segments = values.map(String).map((value) => {
    if (NOT_A_SEGMENT.test(value)) {
      // No service has been chosen yet, and the error must carry one.
      throw new OpenStackError(`Nothing has the id ${JSON.stringify(value)}.`, {
        code: 'notFound',
        service: 'identity',
      })
    }
    return encodeURIComponent(value)
  })
  return String.raw({ raw: parts }, ...segments)
}
