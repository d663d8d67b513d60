import { capitalize, findKind, type Found } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { List, Zap } from 'lucide-react'

import { problemOf } from '../api/client.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { iconOf } from '../ui/kind-icon.ts'
import { countOf, nameOf } from '../util/words.ts'
import { Chooser } from './Chooser.tsx'
import { type Entry, fits, type Subject, toEntries } from './entry.ts'
import { canTake, orderIn } from './orders.ts'
import { useFound } from './use-found.ts'
import { usePlaces } from './use-places.ts'
import type { Visits } from './use-visits.ts'

/** "st" on an instance's page more likely means Stacks than Stop. */
const SHORTEST_ACTION = 3

function plurals(names: string[]): string {
  const all = names.map((name) => findKind(name)?.plural ?? name)
  const some = all.length > 3 ? [...all.slice(0, 2), `${all.length - 2} more kinds`] : all
  return new Intl.ListFormat('en').format(some)
}

function Gaps({ found: { pending, failed } }: { found: Found }) {
  return (
    <>
      {pending.length > 0 && `Still loading ${plurals(pending)}. `}
      {failed.length > 0 && (
        <span className="text-warning" title={failed[0]?.problem.detail}>
          Could not read {plurals(failed.map(({ kind }) => kind))}.
        </span>
      )}
    </>
  )
}

interface Props {
  typed: string
  onType: (text: string) => void
  visits: Visits
  /** The actions of the page's own resource. */
  own: Entry[]
  onActions: (subject: Subject, verb?: string) => void
  onDone: () => void
}

export function Finder({ visits: { present, recent }, own, onActions, ...chooser }: Props) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const places = usePlaces()
  const text = chooser.typed.trim()
  const order = orderIn(text)
  const found = useFound(text)
  const targets = useFound(order?.rest)

  const opening = ({ kind, row }: Subject) => ({
    key: `${kind.name}/${row.id}`,
    label: nameOf(kind.name, row),
    icon: iconOf(kind),
    note: capitalize(kind.label),
    run: () => void navigate(links.detail(scope, kind.name, row.id)),
  })
  const hitsOf = ({ data, isPlaceholderData: stale }: typeof found) =>
    (data?.hits ?? []).flatMap((hit) => {
      const kind = findKind(hit.kind)
      return kind ? { subject: { kind, row: hit.row }, hit, stale } : []
    })

  const orders = order
    ? hitsOf(targets)
        .filter(({ subject }) => canTake(subject.kind, order.verb))
        .map(({ subject, ...rest }) => ({
          ...opening(subject),
          ...rest,
          key: `${order.verb}/${opening(subject).key}`,
          label: `${capitalize(order.verb)} ${opening(subject).label}…`,
          stays: true,
          run: () => onActions(subject, order.verb),
        }))
    : []
  const hits = hitsOf(found).map(({ subject, ...rest }) => ({
    ...opening(subject),
    ...rest,
    showActions: () => onActions(subject),
  }))
  const lists = (found.data?.more ?? []).map(({ kind, q, total }) => ({
    key: `all/${kind}`,
    label: `Show all ${countOf(kind, total)} that ${total === 1 ? 'matches' : 'match'}`,
    icon: List,
    stale: found.isPlaceholderData,
    run: () => void navigate(links.list(scope, kind, { q })),
  }))
  const here = (present ? [present] : []).map((subject) => ({
    label: `Actions for ${opening(subject).label}…`,
    icon: Zap,
    stays: true,
    run: () => onActions(subject),
  }))

  // What needs no answer comes first, so that an answer never pushes it aside.
  const entries = text
    ? [
        ...(text.length >= SHORTEST_ACTION ? [...places, ...own] : places).filter(fits(text)),
        ...toEntries('Actions', orders),
        ...toEntries('Resources', [...hits, ...lists]),
      ]
    : [...toEntries('This page', here), ...toEntries('Recent', recent.map(opening)), ...places]
  const isWaiting = [found, ...(order ? [targets] : [])].some(
    (query) => query.isPending || query.isPlaceholderData,
  )
  return (
    <Chooser
      {...chooser}
      placeholder="A name, ID, IP, MAC or tag, a page or an action"
      entries={entries}
      isWaiting={isWaiting || (entries.length === 0 && Boolean(found.data?.pending.length))}
    >
      {text && found.error && <span className="text-warning">{problemOf(found.error).detail}</span>}
      {text && found.data && <Gaps found={found.data} />}
    </Chooser>
  )
}
