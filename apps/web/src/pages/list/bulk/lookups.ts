import type { ListQuery } from '@sextant/resources'

const MAX_SEARCH = 1000

/** The few queries that find, among the rows that match `q`, those with these ids. */
export function lookupsFor(ids: string[], q = ''): ListQuery[] {
  const room = MAX_SEARCH - `id: ${q}`.length
  // A key pair's id is its name, which may hold what a search gives a meaning to.
  const plain = ids.filter((id) => /^[\w.:-]+$/.test(id) && id.length <= room)
  const groups: string[] = []
  for (const id of plain) {
    const longer = `${groups.at(-1)},${id}`
    if (groups.length > 0 && longer.length <= room) groups[groups.length - 1] = longer
    else groups.push(id)
  }
  return [
    ...groups.map((group) => ({ q: `id:${group} ${q}`, limit: 1000 })),
    ...ids.filter((id) => !plain.includes(id)).map((id) => ({ q, id })),
  ]
}
