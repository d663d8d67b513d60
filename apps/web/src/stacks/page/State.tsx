import { describeStatus, type StackResources } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'

import { whyOwned } from '../../actions/limits.ts'
import { useActions } from '../../actions/use-actions.tsx'
import { useScope, whyReadOnly } from '../../hooks/use-scope.ts'
import { links, type PanelSearch } from '../../links.ts'
import type { Subject } from '../../pages/detail/extras/Extras.tsx'
import { Button } from '../../ui/Button.tsx'
import { Notice } from '../../ui/Notice.tsx'
import { ResourcePath } from '../../values/ResourcePath.tsx'

type Props = Subject & { contents?: StackResources }

const NAMED_UP_TO = 3

/** What leads the page: why the stack failed, or what Heat is working on. */
export function State(props: Props) {
  const { tone } = describeStatus(props.resource.status ?? '')
  return tone === 'bad' ? <Failure {...props} /> : tone === 'busy' && <Progress {...props} />
}

function Failure({ kind, resource, contents }: Props) {
  const { info } = useScope()
  const navigate = useNavigate()
  const { id, statusReason } = resource
  const status = resource.status ?? ''
  const failure = contents?.failure
  const disabled = whyReadOnly(info, kind)
  const open = (panel: PanelSearch) => () => void navigate(links.panel(panel))
  // Heat updates no stack that is half suspended or half deleted.
  const canUpdate = !/^(SUSPEND|DELETE)_/.test(status) && !whyOwned(kind, resource)
  return (
    <section aria-label="Failure">
      <Notice tone="bad" title={describeStatus(status).label}>
        {failure && (
          <p className="flex flex-wrap items-baseline gap-x-2 text-base">
            <ResourcePath path={failure.path} /> <span className="code text-muted">{failure.type}</span>
          </p>
        )}
        <p className="whitespace-pre-wrap">{failure?.reason ?? statusReason ?? 'Heat gives no reason.'}</p>
        {canUpdate && (
          <div className="flex gap-2 pt-1.5">
            <Button size="small" disabled={disabled} onClick={open({ edit: kind.name, id })}>
              Edit
            </Button>
            <Button size="small" disabled={disabled} onClick={open({ reapply: id })}>
              Try again
            </Button>
          </div>
        )}
      </Notice>
    </section>
  )
}

function Progress({ kind, resource, contents }: Props) {
  const { commands, dialog } = useActions(kind, resource)
  const working = (contents?.items ?? [])
    .filter(({ status, nestedStackId }) => !nestedStackId && describeStatus(status).tone === 'busy')
    .map(({ path }) => path.join(' / '))
  const more = working.length > NAMED_UP_TO ? ` and ${working.length - NAMED_UP_TO} more` : ''
  return (
    <section aria-label="Progress">
      <Notice tone="busy">
        <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
          <p>
            Heat is working on {working.slice(0, NAMED_UP_TO).join(', ') || 'this stack'}
            {more}.
          </p>
          {commands.map(
            ({ label, disabled, run }) =>
              !disabled && (
                <Button key={label} size="small" className="-my-1" onClick={run}>
                  {label}
                </Button>
              ),
          )}
        </div>
      </Notice>
      {dialog}
    </section>
  )
}
