import { Menu as Base } from '@base-ui/react/menu'
import { type Field, type Kind, optionalColumns, type Row } from '@sextant/resources'
import { Check, RotateCcw } from 'lucide-react'

import { MenuItem, MenuSeparator } from '../../ui/Menu.tsx'

interface Props {
  kind: Kind
  /** Some rows. They show which inputs the cloud's list tells at all. */
  sample: Row[]
  columns: Field[]
  /** Without names: back to the usual ones. */
  onChange: (names?: string) => void
}

export function ColumnChoices({ kind, sample, columns, onChange }: Props) {
  const chosen = columns.map(({ name }) => name)
  const offered = optionalColumns(kind).filter(
    (field) =>
      !kind.inputFields.includes(field) ||
      [...kind.columns, ...columns].includes(field) ||
      sample.some((row) => field.name in row),
  )
  function toggle(name: string, on: boolean) {
    const names = (on ? [...chosen, name] : chosen.filter((each) => each !== name)).join()
    // An address cannot hold an empty value, and the name is always shown.
    onChange(names === kind.columns.map((field) => field.name).join() ? undefined : names || 'name')
  }
  return (
    <>
      {offered.map(({ name, label }) => (
        <Base.CheckboxItem
          key={name}
          className="option"
          checked={chosen.includes(name)}
          onCheckedChange={(on) => toggle(name, on)}
        >
          <Check className={chosen.includes(name) ? 'text-accent' : 'invisible'} />
          {label}
        </Base.CheckboxItem>
      ))}
      <MenuSeparator />
      <MenuItem label="Reset columns" icon={RotateCcw} run={() => onChange()} />
    </>
  )
}
