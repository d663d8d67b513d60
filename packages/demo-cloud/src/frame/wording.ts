import { STATUS_CODES } from 'node:http'

import type { z } from 'zod'

import type { ApiError } from './errors.ts'

export const keystoneError = ({ status, message }: ApiError) => ({
  error: { code: status, message, title: STATUS_CODES[status] },
})

const FAULTS: Record<number, string> = {
  400: 'badRequest',
  403: 'forbidden',
  404: 'itemNotFound',
  409: 'conflictingRequest',
  413: 'overLimit',
}

/** Nova's and Cinder's error body. */
export const faultError = ({ status, message }: ApiError) => ({
  [FAULTS[status] ?? 'computeFault']: { code: status, message },
})

export const policyRefusal = (rule: string): string => `Policy doesn't allow ${rule} to be performed.`

export function valueAt(body: unknown, path: PropertyKey[]): unknown {
  return path.reduce((value, key) => (value instanceof Object ? Reflect.get(value, key) : undefined), body)
}

const hidePasswords = (key: string, value: unknown) => (/pass|secret/i.test(key) ? '***' : value)

/** Words a zod issue as the services that validate with JSON Schema do. A refinement's message is used whole. */
export function schemaRefusal(issue: z.core.$ZodIssue, body: unknown): string {
  if (issue.code === 'custom') return issue.message
  const say = (path: PropertyKey[], reason: string) => {
    const field = String(path.at(-1) ?? 'body')
    const value = hidePasswords(field, valueAt(body, path))
    const shown = typeof value === 'string' ? value : JSON.stringify(value, hidePasswords)
    return `Invalid input for field/attribute ${field}. Value: ${shown}. ${reason}`
  }
  const parent = issue.path.slice(0, -1)
  const key = String(issue.path.at(-1))

  if (issue.code === 'unrecognized_keys') {
    return say(
      issue.path,
      `Additional properties are not allowed ('${issue.keys.join("', '")}' was unexpected)`,
    )
  }
  if (issue.code === 'invalid_key') return say(parent, `'${key}' ${issue.issues[0]?.message}`)
  if (issue.path.length > 0 && valueAt(body, issue.path) === undefined) {
    return say(parent, `'${key}' is a required property`)
  }
  return say(issue.path, issue.message)
}
