import { nestedFields } from '@sextant/resources'
import { Plus } from 'lucide-react'
import { useRef } from 'react'
import { flushSync } from 'react-dom'

import { buttonClass } from '../../ui/Button.tsx'
import { Menu, MenuItem } from '../../ui/Menu.tsx'
import type { WidgetProps } from '../form-facts.ts'
import { newRule, PRESETS, type RuleRow } from './rule-rows.ts'
import { RuleLine } from './RuleLine.tsx'

const DIRECTIONS = [
  { direction: 'ingress', title: 'Inbound', way: 'From' },
  { direction: 'egress', title: 'Outbound', way: 'To' },
]

export function Rules(props: WidgetProps<RuleRow[]>) {
  return (
    <fieldset {...props.control} className="min-w-0 space-y-3">
      {DIRECTIONS.map((each) => (
        <Direction key={each.direction} {...props} {...each} />
      ))}
    </fieldset>
  )
}

function Direction(props: WidgetProps<RuleRow[]> & (typeof DIRECTIONS)[number]) {
  const { field, name, value, onChange, direction, title, way } = props
  const box = useRef<HTMLDivElement>(null)
  const rules = value.flatMap((rule, index) => (rule.direction === direction ? [{ rule, index }] : []))
  function remove(index: number) {
    flushSync(() => onChange(value.toSpliced(index, 1)))
    box.current?.querySelector<HTMLElement>('[aria-haspopup=menu]')?.focus()
  }
  return (
    <div ref={box} className="rounded-lg border">
      <div className="flex items-center justify-between rounded-t-lg bg-sunken py-1 pr-1 pl-3 only:rounded-b-lg">
        <p className="eyebrow">
          {title}
          {rules.length === 0 && ': no rules'}
        </p>
        <Menu
          label={`Add ${title.toLowerCase()} rule`}
          className={buttonClass('plain', 'small')}
          trigger={
            <>
              <Plus className="size-3.5" />
              Add
            </>
          }
        >
          {Object.entries(PRESETS).map(([label, preset]) => (
            <MenuItem
              key={label}
              label={label}
              run={() => onChange([...value, newRule(direction, preset)])}
            />
          ))}
        </Menu>
      </div>
      {rules.map(({ rule, index }, position) => (
        <RuleLine
          // Rules have no identity, so a line starts afresh when it may hold another one.
          key={`${index}/${value.length}`}
          label={`${title} rule ${position + 1}`}
          way={way}
          fields={nestedFields(field.shape)}
          name={`${name}.${index}`}
          rule={rule}
          onChange={(changed) => onChange(value.with(index, { ...rule, ...changed }))}
          onRemove={() => remove(index)}
        />
      ))}
    </div>
  )
}
