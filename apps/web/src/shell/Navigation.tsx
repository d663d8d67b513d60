import { allKinds, capitalize, type Kind, kinds } from '@sextant/resources'
import { Link } from '@tanstack/react-router'

import { useScope, whyHidden } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { iconOf } from '../ui/kind-icon.ts'
import { Logo } from '../ui/Logo.tsx'
import { PAGES } from './pages.ts'

/** These show on the pages of what they join, and the palette has their lists. */
const JOINTS: Kind[] = [
  kinds.floatingIpAssociate,
  kinds.interfaceAttach,
  kinds.routerInterface,
  kinds.volumeAttach,
]
const LISTED = allKinds.filter((kind) => !JOINTS.includes(kind))

const GROUPS = [...new Set(LISTED.flatMap((kind) => kind.group ?? []))].map((group) => ({
  group,
  items: LISTED.filter((kind) => kind.group === group).map((kind) => ({ kind, Icon: iconOf(kind) })),
}))

const ITEM =
  'flex h-7 items-center gap-2.5 rounded-md px-2 *:text-muted hover:bg-hover pointer-coarse:h-10 ' +
  'aria-[current=page]:bg-accent-tint aria-[current=page]:font-medium aria-[current=page]:text-accent aria-[current=page]:*:text-accent'

export function Navigation({ onNavigate }: { onNavigate?: () => void }) {
  const { scope, info } = useScope()
  const groups = GROUPS.filter(({ items }) => items.some(({ kind }) => !whyHidden(info, kind)))
  return (
    <nav aria-label="Main" className="h-full overflow-y-auto bg-sunken px-3 pb-4">
      <div className="mb-2 flex h-12 items-center px-1">
        <Logo />
      </div>
      <ul aria-label="Project" className="space-y-px">
        {PAGES.map(({ label, icon: Icon, link }) => (
          <li key={label}>
            <Link
              {...link(scope)}
              activeOptions={{ exact: true, includeSearch: false }}
              className={ITEM}
              onClick={onNavigate}
            >
              <Icon />
              {label}
            </Link>
          </li>
        ))}
      </ul>
      {groups.map(({ group, items }) => (
        <div key={group} className="mt-4">
          <p className="eyebrow mb-1 px-2">{group}</p>
          <ul aria-label={group} className="space-y-px">
            {items.map(({ kind, Icon }) => (
              <li key={kind.name}>
                <Link {...links.list(scope, kind.name)} className={ITEM} onClick={onNavigate}>
                  <Icon />
                  {capitalize(kind.plural)}
                </Link>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  )
}
