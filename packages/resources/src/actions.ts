import type { Row } from './api/resources.ts'
import type { Action } from './kind.ts'
import { describeStatus } from './status.ts'

/** Why a resource cannot take an action now, as in "Not while stopped". Undefined if it can. */
export function whyNotNow({ from, when = {} }: Action, row: Row): string | undefined {
  if (from && !from.includes(row.status ?? ''))
    return `Not while ${describeStatus(row.status ?? 'unknown')
      .label.toLowerCase()
      .replace(/^(error|rescue)$/, 'in $1')}`
  const unmet = Object.entries(when).find(([output, value]) => Boolean(row[output]) !== value)
  return unmet && `${unmet[1] ? 'Only' : 'Not'} while ${unmet[0]}`
}
