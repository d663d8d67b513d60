import { Ellipsis } from 'lucide-react'

import { Button, buttonClass } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'
import { useProjectCommands } from './use-project-commands.ts'

export function ProjectMenu({ small }: { small?: boolean }) {
  const commands = Object.values(useProjectCommands())
  return (
    <Menu
      label="Adopt or export"
      trigger={<Ellipsis />}
      className={small ? buttonClass('quiet', 'smallIcon') : buttonClass('plain', 'icon')}
    >
      {commands.map((command) => (
        <MenuItem key={command.label} {...command} />
      ))}
    </Menu>
  )
}

export function AdoptButton({ small }: { small?: boolean }) {
  const { label, disabled, run } = useProjectCommands().adopt
  return (
    <Button {...(small ? { size: 'small' } : { variant: 'primary' })} disabled={disabled} onClick={run}>
      {label}
    </Button>
  )
}
