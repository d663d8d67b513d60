import { capitalize, type DriftChoice, MAX_CHANGES, type Plan } from '@sextant/resources'

import { call } from '../api/client.ts'
import { driftQuery, queryClient } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { ALL, type PanelSearch } from '../links.ts'
import { Planning } from '../panel/Planning.tsx'
import { leftOut } from '../plan/left-out.ts'
import { nameOf } from '../util/words.ts'
import { type Remedy, whyNoRemedy } from './drift.ts'
import { ImportPanel } from './ImportPanel.tsx'

/** The plans whose changes the server works out. */
export function StatePanel({ search }: { search: PanelSearch }) {
  const { scope } = useScope()
  const { restore, accept, revert, id, only } = search
  if (search.import) return <ImportPanel kindName={search.import} />
  if (revert) {
    return (
      <Planning
        title="Go back to this version"
        idle="All that history holds of this version is in place already."
        makePlan={() => call('planRevert', { ...scope, id: revert }, { body: { key: only } })}
      />
    )
  }
  const kind = restore ?? accept
  if (kind) {
    const choice = kind === ALL ? undefined : { kind, id: id ?? '', fields: only ? [only] : undefined }
    return <RemedyPanel remedy={restore ? 'restore' : 'accept'} choice={choice} />
  }
  return (
    <Planning
      title="Adopt the project"
      idle="Sextant found nothing more to adopt in this project."
      makePlan={() => call('planAdoption', scope, { body: {} })}
    />
  )
}

/** Without a choice, it is for all that the drift page shows. */
function RemedyPanel({ remedy, choice }: { remedy: Remedy; choice?: DriftChoice }) {
  const { scope, info } = useScope()
  const plan = (items: DriftChoice[]) =>
    call(remedy === 'restore' ? 'planRestore' : 'planAccept', scope, { body: { items } })

  async function planAll(): Promise<Plan> {
    const { items } = await queryClient.ensureQueryData(driftQuery(scope))
    // One that cannot take it would have the whole plan refused.
    const able = items.filter((item) => !whyNoRemedy(info, remedy, item))
    if (able.length === 0) throw new Error(`There is no drift that you can ${remedy}.`)
    const made = await plan(able.slice(0, MAX_CHANGES).map(({ kind, id }) => ({ kind, id })))
    const left = leftOut(
      items.map((item) => ({ name: nameOf(item.kind, item), why: whyNoRemedy(info, remedy, item) })),
    )
    if (able.length > MAX_CHANGES)
      left.push(`This plan takes the first ${MAX_CHANGES}. Make another for the rest.`)
    return { ...made, warnings: [...left, ...made.warnings] }
  }

  return (
    <Planning
      title={choice ? capitalize(remedy) : `${capitalize(remedy)} all`}
      idle={`There is nothing to ${remedy} now.`}
      makePlan={() => (choice ? plan([choice]) : planAll())}
    />
  )
}
