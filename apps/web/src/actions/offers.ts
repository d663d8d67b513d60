import { type Action, describeStatus, type Kind, type Row, whyNotNow } from '@sextant/resources'

export type NamedAction = Action & { name: string }

export function actionsOf(kind: Kind): NamedAction[] {
  return Object.entries(kind.actions ?? {}).map(([name, action]) => ({ ...action, name }))
}

/** The declaration's reasons, and a task that the cloud is still busy with. */
export function whyNot(action: Action, row: Row): string | undefined {
  const task = action.from && row.task
  return whyNotNow(action, row) ?? (task && `Not while ${describeStatus(task).label.toLowerCase()}`)
}

/** A lock keeps a stopped instance from starting, and yet Start is the action to show, with that reason. */
function applies({ from, when = {} }: Action, row: Row): boolean {
  return (
    (from?.includes(row.status ?? '') ?? true) && Object.entries(when).every(([name, on]) => !on || row[name])
  )
}

/** The actions that a menu lists. */
export function offersFor(kind: Kind, row: Row): NamedAction[] {
  const all = actionsOf(kind)
  return all.filter((action) =>
    action.reverses || action.menu === 'whenDue'
      ? applies(action, row)
      : !all.some((other) => other.reverses === action.name && applies(other, row)),
  )
}
