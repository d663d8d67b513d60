import { Plus, X } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'

import { Button } from '../../ui/Button.tsx'
import type { WidgetProps } from '../form-facts.ts'
import type { Pair } from '../values.ts'

interface Props<Item> extends WidgetProps<Item[]> {
  blank: Item
  /** Likely entries, one click away. */
  shortcuts?: { label: string; help: string; item: Item }[]
  children: (item: Item, change: (item: Item) => void, position: number) => ReactNode
}

export function Rows<Item>({ field, value, onChange, control, blank, shortcuts, children }: Props<Item>) {
  const group = useRef<HTMLFieldSetElement>(null)
  function changeAndFocus(items: Item[], selector: string) {
    flushSync(() => onChange(items))
    group.current?.querySelector<HTMLElement>(selector)?.focus()
  }
  return (
    <fieldset {...control} ref={group} className="min-w-0 space-y-2">
      {value.map((item, index) => (
        <div key={index} className="flex gap-2">
          {children(item, (changed) => onChange(value.with(index, changed)), index + 1)}
          <Button
            variant="quiet"
            size="icon"
            aria-label={`Remove entry ${index + 1} of ${field.label}`}
            onClick={() => changeAndFocus(value.toSpliced(index, 1), ':scope > span > button')}
          >
            <X className="size-3.5" />
          </Button>
        </div>
      ))}
      <span className="flex flex-wrap items-center gap-1.5">
        <Button
          size="small"
          aria-label={`Add to ${field.label}`}
          onClick={() => changeAndFocus([...value, blank], ':scope > div:last-of-type input')}
        >
          <Plus className="size-3.5" />
          Add
        </Button>
        {shortcuts?.map(({ label, help, item }) => (
          <button
            key={label}
            type="button"
            title={help}
            aria-label={`Add ${label}`}
            className="h-6 rounded-full border px-2.5 text-xs text-muted hover:bg-hover"
            onClick={() => changeAndFocus([...value, item], ':scope > div:last-of-type input:last-of-type')}
          >
            {label}
          </button>
        ))}
      </span>
    </fieldset>
  )
}

export function Cell({
  label,
  placeholder,
  list,
  value,
  onChange,
}: {
  label: string
  placeholder?: string
  /** The id of a list of suggestions. */
  list?: string
  value: string
  onChange: (value: string) => void
}) {
  return (
    <input
      aria-label={label}
      placeholder={placeholder}
      list={list}
      spellCheck={false}
      className="control"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}

export function TextRows(props: WidgetProps<string[]>) {
  return (
    <Rows {...props} blank="">
      {(text, change, position) => (
        <Cell label={`${props.field.label} ${position}`} value={text} onChange={change} />
      )}
    </Rows>
  )
}

export function MapRows(props: WidgetProps<Pair[]>) {
  const { label } = props.field
  return (
    <Rows {...props} blank={{ key: '', value: '' }}>
      {(pair, change, position) => (
        <>
          <Cell
            label={`${label} key ${position}`}
            placeholder="Key"
            value={pair.key}
            onChange={(key) => change({ ...pair, key })}
          />
          <Cell
            label={`${label} value ${position}`}
            placeholder="Value"
            value={pair.value}
            onChange={(value) => change({ ...pair, value })}
          />
        </>
      )}
    </Rows>
  )
}
