import { allKinds, capitalize, kinds } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { ArrowRightLeft, FileCode, LogOut, Plus } from 'lucide-react'

import { useScope, whyHidden, whyMissing, whyReadOnly } from '../hooks/use-scope.ts'
import { useSignOut } from '../hooks/use-sign-out.ts'
import { links } from '../links.ts'
import { SET_UP } from '../networking/SetupButton.tsx'
import { PAGES } from '../shell/pages.ts'
import { useSwitches } from '../shell/use-switches.ts'
import { useProjectCommands } from '../state/use-project-commands.ts'
import { iconOf } from '../ui/kind-icon.ts'
import { createLabel } from '../util/words.ts'
import { type Entry, toEntries } from './entry.ts'

/** The pages, forms and scopes that the palette leads to without asking the server. */
export function usePlaces(): Entry[] {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const switches = useSwitches()
  const signOut = useSignOut(scope.cloud)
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
  return [
    ...toEntries('Go to', pages),
    ...toEntries('Create', creations),
    ...toEntries('Project', state),
    ...toEntries('Switch', [...moves, { label: 'Sign out', icon: LogOut, run: signOut }]),
  ]
}
