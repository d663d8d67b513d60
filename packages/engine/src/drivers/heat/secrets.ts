/**
 * Which of a stack's values are secret depends on its template, and not on a declaration. So each one is
 * tracked as `{"$secret":true,"value":…}`, which reads back as a plain `{"$secret":true}`.
 */
import { type Inputs, isObject, isSecret } from '@sextant/resources'
import type { Source } from '@sextant/resources/heat'

import { mapValues } from '../../walk.ts'

export const seal = (value: unknown): unknown => (isSecret(value) ? value : { $secret: true, value })

/** Undefined for a secret whose value Sextant does not have. */
export const unseal = (value: unknown): unknown =>
  isSecret(value) && isObject(value) ? (value as Inputs).value : value

/** A stack's template and environment with their secrets in the clear. */
export function sourceOf({ templateOpts, environmentOpts }: Inputs): Source {
  const open = (value: unknown): unknown =>
    isObject(value) && !isSecret(value) ? mapValues(value, open) : unseal(value)
  return {
    templateOpts: templateOpts ?? undefined,
    environmentOpts: open(environmentOpts ?? undefined),
  } as Source
}
