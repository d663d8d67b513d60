import type { Kind, Row } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { BookmarkPlus, BookmarkX, ChevronUp, Code, Lock, LockOpen } from 'lucide-react'

import { links } from '../../../links.ts'
import { buttonClass } from '../../../ui/Button.tsx'
import { Menu, MenuItem } from '../../../ui/Menu.tsx'
import type { useBulk } from './use-bulk.ts'

/** Each command takes those of the selected rows that it applies to. */
export function StateMenu({
  kind,
  rows,
  bulk,
}: {
  kind: Kind
  rows: Row[]
  bulk: ReturnType<typeof useBulk>
}) {
  const { trackingOf, whyNotOurs, protect } = bulk
  const navigate = useNavigate()
  const open = (verb: 'adopt' | 'forget' | 'export') => (chosen: Row[]) =>
    navigate(
      links.selection(
        verb,
        kind.name,
        chosen.map(({ id }) => id),
      ),
    )
  const locked = rows.filter((row) => trackingOf(row).isProtected)
  const unlocked = rows.filter((row) => !locked.includes(row))
  const untracked = rows.filter((row) => !trackingOf(row).tracked)
  const commands = [
    { label: 'Export as code', icon: Code, takes: rows, run: open('export') },
    {
      label: 'Adopt',
      icon: BookmarkPlus,
      takes: untracked.filter((row) => !whyNotOurs(row)),
      none: untracked[0] ? whyNotOurs(untracked[0]) : 'All are tracked',
      run: open('adopt'),
    },
    {
      label: 'Forget',
      icon: BookmarkX,
      takes: unlocked.filter((row) => !untracked.includes(row)),
      none: locked.length > 0 ? 'The tracked are protected' : 'None is tracked',
      run: open('forget'),
    },
    {
      label: 'Protect',
      icon: Lock,
      takes: unlocked,
      none: 'All are protected',
      run: (chosen: Row[]) => protect(true, chosen),
    },
    {
      label: 'Remove protection',
      icon: LockOpen,
      takes: locked,
      none: 'None is protected',
      run: (chosen: Row[]) => protect(false, chosen),
    },
  ]
  return (
    <Menu
      label="More"
      trigger={
        <>
          More
          <ChevronUp className="size-3.5" />
        </>
      }
      className={buttonClass('plain', 'small')}
    >
      {commands.map(({ takes, none, run, ...command }) => (
        <MenuItem
          key={command.label}
          {...command}
          disabled={takes.length > 0 ? undefined : none}
          run={() => void run(takes)}
        />
      ))}
    </Menu>
  )
}
