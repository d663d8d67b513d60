import { ChevronsUpDown } from 'lucide-react'

import { useScope } from '../hooks/use-scope.ts'
import { Menu, MenuChoices } from '../ui/Menu.tsx'
import { useSwitches } from './use-switches.ts'

export function ScopeSwitcher() {
  const { scope, info } = useScope()
  const switches = useSwitches()
  const slash = <span className="text-edge max-sm:hidden">/</span>
  const trigger = (
    <>
      <span className="truncate text-muted max-sm:hidden">{scope.cloud}</span>
      {slash}
      <span className="truncate font-medium">{info.project.name}</span>
      {slash}
      <span className="truncate text-muted max-sm:hidden">{scope.region}</span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </>
  )
  return (
    <Menu
      label={`Switch project: ${scope.cloud} / ${info.project.name} / ${scope.region}`}
      trigger={trigger}
      align="start"
      className="flex h-8 min-w-0 items-center gap-2 rounded-md px-2 hover:bg-hover data-popup-open:bg-hover"
    >
      <MenuChoices label="Project" choices={switches.project} />
      <MenuChoices label="Region" choices={switches.region} />
      <MenuChoices label="Cloud" choices={switches.cloud} />
    </Menu>
  )
}
