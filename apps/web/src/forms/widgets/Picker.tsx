import { Combobox } from '@base-ui/react/combobox'
import { Check, ChevronsUpDown, X } from 'lucide-react'
import { use, useRef, useState } from 'react'

import { buttonClass } from '../../ui/Button.tsx'
import { Skeleton } from '../../ui/Skeleton.tsx'
import { nameOf } from '../../util/words.ts'
import { RefName, strayName, useReferenced } from '../../values/RefName.tsx'
import { FormFacts, placeholderOf, type WidgetProps } from '../form-facts.ts'
import { RowHint } from './RowHint.tsx'
import { useChoices } from './use-choices.ts'

const SHOWN = 50
const SHORTCUTS_UP_TO = 8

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
                    {row && (
                      <span className="min-w-0">
                        <span className="block truncate">{nameOf(kind.name, row)}</span>{' '}
                        <RowHint kind={kind} row={row} />
                      </span>
                    )}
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

/** A few choices are one click away. The keyboard has the picker itself, so these are no further stops. */
function Shortcuts(props: WidgetProps) {
  const { kind, list, valueOf } = useChoices(props, { limit: SHOWN })
  if (!list || list.total < 2 || list.total > SHORTCUTS_UP_TO) return null
  return (
    <div className="mt-2 flex flex-wrap gap-1.5">
      {list.items.map((row) => (
        <button
          key={row.id}
          type="button"
          tabIndex={-1}
          aria-pressed={valueOf(row) === props.value}
          className="h-6 max-w-full truncate rounded-full border px-2.5 text-xs text-muted hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-tint aria-pressed:text-accent"
          onClick={() => props.onChange(valueOf(row))}
        >
          {nameOf(kind.name, row)}
        </button>
      ))}
    </div>
  )
}

export function Picker(props: WidgetProps) {
  const { initial } = use(FormFacts)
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
      {field.prompt && !initial && <Shortcuts {...props} />}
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
