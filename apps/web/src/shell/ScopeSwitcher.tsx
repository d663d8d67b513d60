import { Menu as Base } from '@base-ui/react/menu'
import { Check, ChevronsUpDown } from 'lucide-react'

import { useScope } from '../hooks/use-scope.ts'
import { Menu, MenuGroup } from '../ui/Menu.tsx'
import { type Switch, useSwitches } from './use-switches.ts'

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
      <Choices label="Project" choices={switches.project} />
      <Choices label="Region" choices={switches.region} />
      <Choices label="Cloud" choices={switches.cloud} />
    </Menu>
  )
}

function Choices({ label, choices }: { label: string; choices: Switch[] }) {
  return (
    <MenuGroup label={label}>
      <Base.RadioGroup value={choices.find((each) => each.current)?.id ?? null}>
        {choices.map(({ id, name, current, run }) => (
          <Base.RadioItem
            key={id}
            value={id}
            closeOnClick
            onClick={current ? undefined : run}
            className="option"
          >
            <span className="grow truncate">{name}</span>
            {current && <Check className="text-accent" />}
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
    </MenuGroup>
  )
}
