/** Changes that wait for each other. */
import { type FieldError, type Inputs } from '@sextant/resources'

import { withValueAt } from '../../deferred.ts'
import { sourcesOf, waitsFor } from '../../planner/requests.ts'
import { refsOf } from './intents.ts'
import { at, type Keyed, type Match } from './match.ts'

/**
 * Two security groups may trust each other. A reference that closes such a circle becomes an id where
 * its resource exists; where it does not, an item of a shared list waits for the next time. Edits the intents.
 */
export function untangle(changes: (Match & { intent: Keyed })[], warnings: string[]): FieldError[] {
  const errors: FieldError[] = []
  const waits = new Map<string, string[]>()
  const closesCircle = (from: string, to: string) =>
    from === to || waitsFor(to, from, (key) => waits.get(key) ?? [])
  for (const { intent, resource, kind } of changes) {
    const own: string[] = []
    waits.set(intent.key, own)
    const blame = (path: string, to: string) =>
      errors.push(at(resource, path, `${intent.key} and ${to} each wait for the other.`))
    for (const to of [...(intent.after ?? []), ...sourcesOf(intent)]) {
      if (closesCircle(intent.key, to)) blame('', to)
      else own.push(to)
    }
    for (const { path, to } of refsOf(kind, intent.inputs).toReversed()) {
      const [name = '', item] = path.split('.')
      const [list, id] = [intent.inputs?.[name], changes.find((each) => each.resource.key === to)?.id]
      if (!closesCircle(intent.key, to)) own.push(to)
      else if (id) intent.inputs = withValueAt(intent.inputs, path.split('.'), id) as Inputs
      else if (
        Array.isArray(list) &&
        !intent.holes?.length &&
        kind.inputFields.some((each) => each.name === name && each.shared)
      ) {
        intent.inputs = { ...intent.inputs, [name]: list.toSpliced(Number(item), 1) }
        warnings.push(
          `${intent.key} and ${to} refer to each other, so one of the ${name} of ${intent.key} is added when you apply the program again.`,
        )
      } else blame(path, to)
    }
  }
  return errors
}
