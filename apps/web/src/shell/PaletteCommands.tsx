import { Autocomplete } from '@base-ui/react/autocomplete'
import { Dialog } from '@base-ui/react/dialog'
import { allKinds, capitalize, kinds } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { ArrowRightLeft, CornerDownLeft, FileCode, type LucideIcon, Plus, Search } from 'lucide-react'
import { useState } from 'react'

import { useScope, whyHidden, whyMissing, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { SET_UP } from '../networking/SetupButton.tsx'
import { useProjectCommands } from '../state/use-project-commands.ts'
import { iconOf } from '../ui/kind-icon.ts'
import { createLabel } from '../util/words.ts'
import { PAGES } from './pages.ts'
import { useSwitches } from './use-switches.ts'

interface Entry {
  label: string
  icon: LucideIcon
  run: () => unknown
}

interface Group {
  value: string
  items: Entry[]
}

function useGroups(typed: string): Group[] {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const switches = useSwitches()
  const listed = allKinds.filter((kind) => kind.group && !whyMissing(info, kind) && !whyHidden(info, kind))

  const pages = [
    ...PAGES.map(({ link, ...page }) => ({ ...page, run: () => navigate(link(scope)) })),
    ...listed.map((kind) => ({
      label: capitalize(kind.plural),
      icon: iconOf(kind),
      run: () => navigate(links.list(scope, kind.name)),
    })),
  ]
  const creations = listed
    .filter((kind) => kind.managed && !whyReadOnly(info, kind))
    .map((kind) => ({
      label: createLabel(kind),
      icon: Plus,
      run: () => navigate(links.panel({ create: kind.name })),
    }))
  if (!whyReadOnly(info, kinds.network))
    creations.push({ ...SET_UP, run: () => navigate(links.panel(SET_UP.panel)) })
  const state = [
    ...Object.values(useProjectCommands()).filter(({ disabled }) => !disabled),
    { label: 'Apply a program', icon: FileCode, run: () => navigate(links.programs(scope)) },
  ]
  const moves = Object.entries(switches).flatMap(([what, choices]) =>
    choices
      .filter((each) => !each.current)
      .map(({ name, run }) => ({ label: `Switch to ${what} ${name}`, icon: ArrowRightLeft, run })),
  )
  const searches = listed.map((kind) => ({
    label: `Search ${kind.plural} for “${typed}”`,
    icon: Search,
    run: () => navigate(links.list(scope, kind.name, { q: typed })),
  }))

  const words = typed.toLowerCase().split(/\s+/)
  const matches = ({ label }: Entry) => words.every((word) => label.toLowerCase().includes(word))
  return [
    { value: 'Go to', items: pages.filter(matches) },
    { value: 'Create', items: creations.filter(matches) },
    { value: 'Project', items: state.filter(matches) },
    { value: 'Switch', items: moves.filter(matches) },
    { value: 'Search', items: typed ? searches : [] },
  ].filter((group) => group.items.length > 0)
}

export function PalettePopup({ onDone }: { onDone: () => void }) {
  return (
    <Dialog.Portal>
      <Dialog.Backdrop className="backdrop" />
      <Dialog.Popup
        aria-label="Commands"
        className="popup fixed inset-x-3 top-[12vh] mx-auto max-w-xl overflow-hidden"
      >
        <PaletteCommands onDone={onDone} />
        <Dialog.Close className="sr-only">Close</Dialog.Close>
      </Dialog.Popup>
    </Dialog.Portal>
  )
}

function PaletteCommands({ onDone }: { onDone: () => void }) {
  const [typed, setTyped] = useState('')
  const groups = useGroups(typed.trim())
  return (
    <Autocomplete.Root
      open
      inline
      items={groups}
      filter={null}
      value={typed}
      onValueChange={(value, { reason }) => reason !== 'item-press' && setTyped(value)}
      autoHighlight="always"
      keepHighlight
    >
      <div className="flex items-center gap-2.5 border-b px-3.5">
        <Search className="text-muted" />
        <Autocomplete.Input
          aria-label="Search or jump to"
          placeholder="A page, an action, or a name to search for"
          className="h-12 w-full text-base outline-none placeholder:text-muted"
        />
      </div>
      <Autocomplete.List
        aria-label="Commands"
        className="max-h-[min(26rem,60vh)] scroll-py-2 overflow-y-auto p-1.5"
      >
        {(group: Group) => (
          <Autocomplete.Group key={group.value} items={group.items}>
            <Autocomplete.GroupLabel className="eyebrow px-2 py-1.5">{group.value}</Autocomplete.GroupLabel>
            <Autocomplete.Collection>
              {(entry: Entry) => (
                <Autocomplete.Item
                  key={entry.label}
                  value={entry}
                  className="option group"
                  onClick={() => {
                    onDone()
                    entry.run()
                  }}
                >
                  <entry.icon className="text-muted" />
                  <span className="grow truncate">{entry.label}</span>
                  <CornerDownLeft className="invisible size-3.5 text-muted group-data-highlighted:visible" />
                </Autocomplete.Item>
              )}
            </Autocomplete.Collection>
          </Autocomplete.Group>
        )}
      </Autocomplete.List>
    </Autocomplete.Root>
  )
}
