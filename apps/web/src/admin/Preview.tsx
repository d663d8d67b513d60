import type { ActionPreview, Change } from '@sextant/resources'

import { Notice } from '../ui/Notice.tsx'
import { count } from '../util/words.ts'
import { Group, Staying } from './Group.tsx'
import { isDrain } from './is-drain.ts'

/** What an action will do, said before it is started. */
export function Preview({ preview }: { preview: ActionPreview }) {
  const [own] = preview.changes
  if (!own) return null
  if (isDrain(preview)) return <DrainPreview preview={preview} host={own} />
  return (
    <>
      {own.losses.length > 0 && (
        <Notice tone="bad" title="This will be lost">
          {own.losses.map((loss) => (
            <p key={loss}>{loss}</p>
          ))}
        </Notice>
      )}
      {own.warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </>
  )
}

function DrainPreview({ preview: { changes, steps }, host }: { preview: ActionPreview; host: Change }) {
  const servers = changes.filter(({ kind }) => kind === 'server')
  return (
    <>
      <p>
        This disables {host.name}
        {servers.length > 0
          ? `, then moves ${count(servers.length, 'server')} off it, a few at a time. Those that are running keep running.`
          : '. It has no server to move.'}
      </p>
      <Staying warnings={host.warnings} />
      <Group title="Moves">
        {servers.map(({ key }) => (
          <li key={key}>{steps.find((step) => step.key === key)?.label}</li>
        ))}
      </Group>
    </>
  )
}
