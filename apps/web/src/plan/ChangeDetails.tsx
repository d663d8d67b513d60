import type { Change } from '@sextant/resources'

import { FieldChanges } from './FieldChanges.tsx'
import { Parts } from './Parts.tsx'
import { recordingOf } from './recording.ts'

export const hasDetails = ({ fields, parts }: Change): boolean => fields.length > 0 || parts !== undefined

/** Afterwards, the steps tell of any other change. */
export const isWorthShowing = (change: Change): boolean =>
  hasDetails(change) || recordingOf(change) !== undefined

/** `lossesShown`: a verdict above lists what is lost. */
export function ChangeDetails({ change, lossesShown }: { change: Change; lossesShown?: boolean }) {
  return (
    <>
      {change.parts && <Parts parts={change.parts} named={lossesShown ? change.losses.length : 0} />}
      {change.fields.length > 0 && <FieldChanges change={change} />}
    </>
  )
}
