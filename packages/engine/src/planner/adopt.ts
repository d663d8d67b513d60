/** Tracking a resource as the cloud has it. */
import {
  applyPatch,
  diff,
  type Field,
  type Inputs,
  isEmpty,
  type Kind,
  maskSecrets,
} from '@sextant/resources'

import { invalid } from '../problem.ts'
import { driftedFields } from '../state/drift.ts'
import { pick } from '../tracking.ts'
import type { CheckedRequest } from './requests.ts'
import type { Outcome, Subject } from './workspace.ts'

const isTold = ({ unreadable, effect }: Field) => !unreadable && effect !== 'local'

function refuseOtherValues(kind: Kind, { known, patch }: Subject): void {
  const told = pick(patch.resolved, (name) =>
    kind.inputFields.some((each) => each.name === name && isTold(each)),
  )
  const message = 'The cloud has another value, and adopting changes nothing. Adopt first, then update.'
  const errors = diff(kind, known, told, Object.keys(patch.inputs)).map(({ path }) => ({ path, message }))
  if (errors.length > 0) throw invalid(...errors)
}

export function planAdopt(
  { driver: { kind }, intent: { accepts } }: CheckedRequest,
  subject: Subject,
): Outcome {
  const { live, known, patch, warnings } = subject
  refuseOtherValues(kind, subject)
  const drifted = driftedFields(kind, live, known).filter(({ path }) => accepts?.includes(path) ?? true)
  const side = (which: 'from' | 'to'): Inputs =>
    Object.fromEntries(drifted.map((each) => [each.path, each[which]]))
  const isOwn = (name: string) =>
    !isEmpty(live.inputs[name]) &&
    !live.notOwn?.includes(name) &&
    !kind.inputFields.some((each) => each.name === name && each.nameOf)
  const read = { ...side('to'), ...(!accepts && pick(live.inputs, isOwn)) }
  // A tracked value that the cloud no longer has must go, which laying one patch over another would forget.
  const withGiven = (given: Inputs) => ({
    ...pick(read, (name) => read[name] === null),
    ...applyPatch(kind, read, given),
  })
  const unread = accepts ? [] : (live.gaps ?? [])
  return {
    name: live.name,
    effect: 'none',
    fields: drifted.map((each) => ({ ...each, effect: 'local' })),
    adopted: accepts ? undefined : maskSecrets(kind.inputFields, read, () => false),
    steps: [],
    warnings: [
      ...warnings,
      ...unread.map(({ fields, reason }) => `${fields[0]} cannot be read, and stays untracked. ${reason}`),
    ],
    track: { inputs: withGiven(patch.inputs), resolved: withGiven(patch.resolved) },
    mentions: [side('from'), side('to')],
  }
}
