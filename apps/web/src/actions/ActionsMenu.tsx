import type { Kind, Row } from '@sextant/resources'
import { Ellipsis } from 'lucide-react'
import { Fragment, type Ref } from 'react'

import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { Button, buttonClass } from '../ui/Button.tsx'
import { type Command, Menu, MenuGroup, MenuItem, MenuSeparator, Submenu } from '../ui/Menu.tsx'
import { nameOf } from '../util/words.ts'
import { whyOwned } from './limits.ts'
import { useActions } from './use-actions.tsx'
import { useDownloads, useStockCommands } from './use-commands.tsx'

interface Props {
  kind: Kind
  row: Row
  prominent?: boolean
  ref?: Ref<HTMLButtonElement>
}

/** One menu of all that can be done to a resource. `prominent` brings the common part out as buttons. */
export function ActionsMenu({ kind, row, prominent, ref }: Props) {
  const { info } = useScope()
  const actions = useActions(kind, row)
  const downloads = useDownloads(kind, row)
  const stock = useStockCommands(kind, row)
  const common = [...downloads.commands, ...stock.edit]
  const groups = [prominent ? [] : common, actions.commands, stock.rest].filter((group) => group.length > 0)
  // One reason for the whole menu is said once, at its top.
  const readOnly = kind.managed ? (whyReadOnly(info, kind) ?? whyOwned(kind, row)) : undefined

  const item = (command: Command) => <MenuItem key={command.label} {...command} quiet={Boolean(readOnly)} />
  const items = groups.map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <MenuSeparator />}
      {group.map(item)}
      {group === actions.commands && actions.folded.length > 0 && !readOnly && (
        <Submenu label="More">{actions.folded.map(item)}</Submenu>
      )}
    </Fragment>
  ))
  return (
    <>
      {prominent &&
        common.map(({ label, icon: Icon, disabled, run }) => (
          <Button key={label} disabled={disabled} onClick={run}>
            {Icon && <Icon className="size-3.5" />}
            {label}
          </Button>
        ))}
      <Menu
        ref={ref}
        label={`Actions for ${nameOf(kind.name, row)}`}
        trigger={<Ellipsis />}
        className={buttonClass(prominent ? 'plain' : 'quiet', 'icon')}
      >
        {readOnly ? <MenuGroup label={readOnly}>{items}</MenuGroup> : items}
      </Menu>
      {actions.dialog}
      {downloads.dialog}
    </>
  )
}
