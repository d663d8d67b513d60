/** Many logins that make the page's requests, each with its event stream open. */
import { setMaxListeners } from 'node:events'
import { setTimeout } from 'node:timers/promises'

import { type ListQuery, type ResourceList, type Row, searchString, windowQuery } from '@sextant/resources'

import type { Account } from '../e2e/support/environment.ts'
import { Sextant } from '../e2e/support/sextant.ts'
import type { Options } from './options.ts'
import { openEvents } from './pages.ts'
import { messageOf } from './report.ts'

const ARRIVAL_MS = 150
const THINK_MS = 3000
const ROWS_ON_SCREEN = 20
const WORDS = ['render', 'batch-001', 'status:active', 'zone:az-2', 'tag:fleet cache']
const OTHER_KINDS = ['volume', 'network', 'image', 'cluster']

export async function browseInCrowd(
  { projectId, url }: Sextant,
  account: Account,
  { logins, seconds }: Options,
) {
  const tally = { requests: 0, errors: [] as string[], listTimes: [] as number[] }
  const endsAt = Date.now() + logins * ARRIVAL_MS + seconds * 1000
  const leaving = new AbortController()
  setMaxListeners(0, leaving.signal)
  const note = (error: unknown) =>
    void tally.errors.push(
      messageOf(error)
        .replaceAll(/[\s|]+/g, ' ')
        .slice(0, 120),
    )

  async function read(client: Sextant, path: string): Promise<unknown> {
    tally.requests++
    const response = await client.get(path)
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`)
    return response.json()
  }

  async function list(client: Sextant, kind: string, query: ListQuery = {}, index = 0) {
    const search = searchString({ ...windowQuery(query, index), recent: true })
    const start = performance.now()
    const answer = (await read(client, `/resources/${kind}${search}`)) as ResourceList
    tally.listTimes.push(performance.now() - start)
    if (answer.stale) throw new Error(answer.stale.detail)
    return answer.items
  }

  async function listen(client: Sextant, rows: Row[]) {
    const shown = rows.slice(0, ROWS_ON_SCREEN).map(({ id }) => id)
    const response = await openEvents(client, shown, leaving.signal)
    await response.body?.pipeTo(new WritableStream())
    throw new Error(`An event stream ended, with the status ${response.status}.`)
  }

  async function browse(login: number) {
    await setTimeout(login * ARRIVAL_MS)
    const client = await Sextant.signIn(account, projectId, url)
    const rows = await list(client, 'instance')
    listen(client, rows).catch((error: unknown) => leaving.signal.aborted || note(error))
    const steps = [
      (turn: number) => list(client, 'instance', { q: WORDS[turn % WORDS.length] }),
      (turn: number) => read(client, `/resources/instance/${rows[turn % rows.length]?.id}`),
      (turn: number) => list(client, 'instance', {}, turn % 10),
      () => list(client, 'instance', { sort: 'name' }),
      (turn: number) => list(client, OTHER_KINDS[turn % OTHER_KINDS.length] ?? ''),
    ]
    for (let turn = login; Date.now() < endsAt; turn++) {
      // From half to one and a half of the time, in a fixed pattern, so that logins do not fall into step.
      await setTimeout(THINK_MS * (0.5 + ((turn * 0.618) % 1)))
      await steps[turn % steps.length]?.(login + Math.floor(turn / steps.length)).catch(note)
    }
  }

  await Promise.all(Array.from({ length: logins }, (_, login) => browse(login).catch(note)))
  leaving.abort()
  return tally
}
