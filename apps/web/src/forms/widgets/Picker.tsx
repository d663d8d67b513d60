import { Combobox } from '@base-ui/react/combobox'
import { formatAmount, type Kind, type Row } from '@sextant/resources'
import { Check, ChevronsUpDown, X } from 'lucide-react'
import { useRef, useState } from 'react'

import { buttonClass } from '../../ui/Button.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { nameOf } from '../../util/words.ts'
import { RefName, strayName, useReferenced } from '../../values/RefName.tsx'
import { placeholderOf, type WidgetProps } from '../form-facts.ts'
import { useChoices } from './use-choices.ts'

const SHOWN = 50

/** The first plain columns of a row, which tell like names apart. */
function hintOf(kind: Kind, row: Row): string {
  const plain = kind.columns.filter((field) => !field.ref && field.format !== 'time')
  const hints = plain.flatMap(({ name, unit, label }) => {
    const value = row[name]
    if (typeof value === 'number') return unit ? formatAmount(value, unit) : `${label}: ${value}`
    if (Array.isArray(value)) return value.filter((item) => typeof item === 'string').join(', ')
    return typeof value === 'string' ? value : []
  })
  return hints.filter(Boolean).slice(0, 2).join(' · ')
}

function useSearch(props: Pick<WidgetProps<unknown>, 'field' | 'name' | 'value'>) {
  const [typed, setTyped] = useState<string>()
  const choices = useChoices(props, { q: typed, limit: SHOWN })
  const rows = new Map(choices.list?.items.map((row) => [choices.valueOf(row), row]))
  const root = {
    items: [...rows.keys()],
    filter: null,
    autoHighlight: true,
    onInputValueChange: (text: string, { reason }: Combobox.Root.ChangeEventDetails) =>
      setTyped(reason === 'input-change' ? text : undefined),
    onOpenChange: (open: boolean) => open || setTyped(undefined),
  }
  return { ...choices, rows, typed, root }
}

function Options({ search: { kind, list, rows, typed, problem } }: { search: ReturnType<typeof useSearch> }) {
  // Beside its input in the document, the list is part of the dialog that holds the form.
  const spot = useRef<HTMLDivElement>(null)
  const more =
    list && list.total > rows.size ? `${list.total - rows.size} more. Type to narrow the list.` : undefined
  const none =
    list?.total === 0
      ? typed
        ? `No ${kind.plural} match.`
        : `There are no ${kind.plural} to choose from.`
      : undefined
  return (
    <div ref={spot}>
      <Combobox.Portal container={spot}>
        <Combobox.Positioner positionMethod="fixed" sideOffset={4} className="z-20">
          <Combobox.Popup className="popup w-(--anchor-width)">
            <Combobox.List
              aria-label={kind.plural}
              className="max-h-[min(18rem,var(--available-height))] scroll-py-1 overflow-y-auto p-1 empty:hidden"
            >
              {(value: string) => {
                const row = rows.get(value)
                return (
                  <Combobox.Item key={value} value={value} className="option group">
                    <Check className="invisible size-3.5 text-accent group-data-selected:visible" />
                    <span className="max-w-[75%] shrink-0 truncate">
                      {row && nameOf(kind.name, row)}
                    </span>{' '}
                    <span className="ml-auto truncate pl-3 text-xs text-muted">
                      {row && hintOf(kind, row)}
                    </span>
                  </Combobox.Item>
                )
              }}
            </Combobox.List>
            <Combobox.Status className="text-muted *:px-3 *:py-2">
              {(problem ?? none ?? more) ? <p>{problem ?? none ?? more}</p> : !list && <Skeleton rows={2} />}
            </Combobox.Status>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </div>
  )
}

const CHEVRON = (
  <ChevronsUpDown className="pointer-events-none absolute top-2.25 right-2.5 size-3.5 text-muted" />
)

export function Picker(props: WidgetProps) {
  const { field, value, onChange, control } = props
  const search = useSearch(props)
  const { kind } = search
  const referenced = useReferenced(kind.name, value)
  const row = search.rows.get(value) ?? referenced.row
  const label = row ? nameOf(kind.name, row) : referenced.pending ? '' : strayName(kind.name, value)
  return (
    <Combobox.Root
      {...search.root}
      value={value || null}
      onValueChange={(next) => onChange(next ?? '')}
      inputValue={search.typed ?? label}
      itemToStringLabel={() => label}
    >
      <Combobox.InputGroup className="relative">
        <Combobox.Input
          {...control}
          placeholder={placeholderOf(field) ?? `Search ${kind.plural}`}
          onFocus={({ target }) => target.select()}
          className="control truncate pr-14"
        />
        {!field.required && (
          <Combobox.Clear
            aria-label={`Clear ${field.label}`}
            className={`${buttonClass('quiet', 'smallIcon')} absolute top-1 right-7`}
          >
            <X className="size-3.5" />
          </Combobox.Clear>
        )}
        {CHEVRON}
      </Combobox.InputGroup>
      <Options search={search} />
    </Combobox.Root>
  )
}

export function MultiPicker(props: WidgetProps<string[]>) {
  const { field, value, onChange, control } = props
  const search = useSearch(props)
  const { kind } = search
  return (
    <Combobox.Root
      {...search.root}
      multiple
      value={value}
      inputValue={search.typed ?? ''}
      // Escape is for closing, and must not empty the choice on its way.
      onValueChange={(next, { reason }) => reason !== 'escape-key' && onChange(next)}
    >
      <Combobox.InputGroup className="control relative py-0.75 pr-8 pl-1 -outline-offset-1 outline-accent focus-within:outline-2">
        <Combobox.Chips className="flex flex-wrap gap-1">
          {value.map((each, index) => (
            <Combobox.Chip
              key={each}
              className="flex h-6 items-center rounded bg-hover pl-2 focus:bg-accent-tint"
            >
              <RefName kind={kind.name} value={each} known={search.rows.get(each)?.name} plain />
              <Combobox.ChipRemove
                aria-label={`Remove entry ${index + 1} of ${field.label}`}
                className={buttonClass('quiet', 'smallIcon')}
              >
                <X className="size-3" />
              </Combobox.ChipRemove>
            </Combobox.Chip>
          ))}
          <Combobox.Input
            {...control}
            placeholder={value.length > 0 ? undefined : `Search ${kind.plural}`}
            className="h-6 w-16 grow px-1.5 outline-none placeholder:text-muted"
          />
        </Combobox.Chips>
        {CHEVRON}
      </Combobox.InputGroup>
      <Options search={search} />
    </Combobox.Root>
  )
}
