import { fieldsCalled, filterOf, type Kind, parseSearch } from '@sextant/resources'

/** A search, taken apart at the term that is being typed. */
export interface Draft {
  /** The terms before it. */
  before: string
  minus: string
  /** Once its colon is there. */
  field?: string
  /** The values that commas have ended. */
  earlier: string[]
  /** What there is of the field or the value, in lower case. */
  partial: string
}

export function draftOf(kind: Kind, q: string): Draft {
  const last = parseSearch(kind, q).at(-1)?.text ?? ''
  const term = q.endsWith(last) ? last : ''
  const before = q.slice(0, q.length - term.length)
  const [, minus = '', field, rest = ''] = /^(-?)(?:(\w+):)?(.*)$/s.exec(term) ?? []
  if (!field || fieldsCalled(kind, field).length === 0)
    return { before, minus, earlier: [], partial: term.slice(minus.length).toLowerCase() }
  const earlier = rest.startsWith('"') ? [rest.replaceAll('"', '')] : rest.split(',')
  const partial = earlier.pop()?.toLowerCase() ?? ''
  return { before, minus, field, earlier, partial }
}

/** The search with this field, or this value of its field, in place of what was begun. */
export function complete({ before, minus, field, earlier }: Draft, choice: string): string {
  if (!field) return `${before}${minus}${choice}:`
  const term = earlier.length > 0 ? `${field}:${[...earlier, choice].join()}` : filterOf(field, choice)
  return `${before}${minus}${term} `
}

/** A value that needs quotes cannot be one of several. */
export function canFollow({ earlier }: Draft, value: string): boolean {
  return earlier.length === 0 || (!/[\s,]/.test(value) && !earlier.includes(value))
}
