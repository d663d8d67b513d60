/** Folds the servers of one place into as few tiles as still tell them apart. */
import { describeStatus, type Row, type Tone } from '@sextant/resources'

import { groupBy } from '../util/group-by.ts'

export interface Server {
  row: Row
  cluster?: Row
  volumes: Row[]
  floatingIps: Row[]
  /** Its fixed addresses in this place. */
  addresses: string[]
  /** The names of the other networks that it is on. */
  elsewhere: string[]
}

export interface Group {
  key: string
  label: string
  cluster?: Row
  /** Those in trouble come first. */
  servers: Server[]
}

export interface Grouping {
  groups: Group[]
  singles: Server[]
}

export const SMALLEST_GROUP = 3
export const MOST_SINGLES = 12

const URGENCY: Tone[] = ['bad', 'warning', 'busy', 'good', 'idle']
const collator = new Intl.Collator('en', { numeric: true })

export const byName = (a: Row, b: Row) => collator.compare(a.name, b.name) || collator.compare(a.id, b.id)

/** What is left of a name without its number or random ending: `web` of `web-01`, `Web02` and `web-7f3k.prod`. */
export function stemOf(name: string): string {
  const words = name
    .trim()
    .toLowerCase()
    .split(/(?<=[^-_. ])(?=[-_. ])/)
  const stem: string[] = []
  for (const word of words) {
    const numbered = /^([-_. ]*\p{L}{2,})\d+$/u.exec(word)?.[1]
    if (numbered) return [...stem, numbered].join('')
    // A first word such as `k8s` is no number.
    if (stem.length > 0 && /\d/.test(word)) break
    stem.push(word)
  }
  return stem.join('')
}

/** How many have each status, the gravest first. */
export function tally(servers: Server[]): { label: string; tone: Tone; servers: Server[] }[] {
  return groupBy(servers, ({ row }) => row.status ?? 'UNKNOWN')
    .map(([status, some]) => ({ ...describeStatus(status), servers: some }))
    .toSorted((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone) || a.label.localeCompare(b.label))
}

function group(key: string, label: string, servers: Server[], cluster?: Row): Group {
  return { key, label, cluster, servers: tally(servers).flatMap((each) => each.servers) }
}

/** Tiles of one height stand together. */
const heldBy = ({ floatingIps, volumes }: Server) => floatingIps.length + volumes.length

export function groupServers(servers: Server[]): Grouping {
  const sorted = servers.toSorted((a, b) => byName(a.row, b.row))
  const clusters = groupBy(sorted, ({ cluster }) => cluster).flatMap(([cluster, nodes]) =>
    cluster ? group(`cluster ${cluster.id}`, cluster.name, nodes, cluster) : [],
  )
  const stems = groupBy(
    sorted.filter(({ cluster }) => !cluster),
    ({ row }) => stemOf(row.name),
  )
  const isMany = ([stem, some]: [string, Server[]]) => stem !== '' && some.length >= SMALLEST_GROUP
  const named = stems.filter(isMany).map(([stem, some]) => group(`stem ${stem}`, `${stem}*`, some))
  const rest = stems.filter((each) => !isMany(each)).flatMap(([, some]) => some)
  const groups = [...clusters, ...named]
  return rest.length > MOST_SINGLES
    ? { groups: [...groups, group('rest', groups.length > 0 ? 'Others' : 'Instances', rest)], singles: [] }
    : { groups, singles: rest.toSorted((a, b) => heldBy(b) - heldBy(a)) }
}
