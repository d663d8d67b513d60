/** One search over the lists of every kind. */
import { setTimeout as delay } from 'node:timers/promises'

import {
  allKinds,
  filterOf,
  type Found,
  type Kind,
  kinds,
  type Problem,
  type ResourceList,
} from '@sextant/resources'

import { type Context, isAdmin } from '../context.ts'
import type { Inventory, Viewer } from '../inventory/inventory.ts'
import { toProblem } from '../problem.ts'
import { rankRows, respell } from './rank.ts'

const HITS_OF_A_KIND = 6
const HITS = 20
/** Time enough for the lists that are in memory. */
const AT_HAND_MS = 10
/** The further wait for the cloud, when those hold no match. */
const PATIENCE_MS = 250
/** Each search tries a failed list again, and would otherwise always find it loading. */
const FAILURE_MS = 60_000
/** The servers of all projects are not read for less text than this. */
const SHORTEST_FOR_CLOUD = 3

/** Their names, ids and addresses are those of a port, a volume, a floating IP or a project, which is found instead. */
const ECHOES: Kind[] = [
  kinds.floatingIpAssociate,
  kinds.interfaceAttach,
  kinds.routerInterface,
  kinds.volumeAttach,
  kinds.flavorAccess,
  kinds.quotaSet,
]

function kindsFor(ctx: Context, q: string): Kind[] {
  return allKinds.filter(
    (kind) =>
      !ECHOES.includes(kind) &&
      ctx.connection.has(kind.service) &&
      (!kind.concealed || isAdmin(ctx)) &&
      (kind !== kinds.server || q.length >= SHORTEST_FOR_CLOUD),
  )
}

interface Answer {
  q: string
  list: ResourceList
}

export class Search {
  readonly #inventory: Pick<Inventory, 'list'>
  readonly #failures = new Map<string, Problem>()

  constructor(inventory: Pick<Inventory, 'list'>) {
    this.#inventory = inventory
  }

  /** Answers with what is at hand, so that a service that hangs holds up no other. */
  async find(viewer: Viewer, ctx: Context, typed = ''): Promise<Found> {
    const q = typed.trim()
    const searched = kindsFor(ctx, q)
    const answers = new Map<Kind, Answer>()
    const keyOf = ({ name }: Kind) => JSON.stringify([viewer.loginId, viewer.scope, name])
    const all = Promise.all(
      searched.map(async (kind) => {
        try {
          answers.set(kind, await this.#ask(viewer, kind, q))
          this.#failures.delete(keyOf(kind))
        } catch (error) {
          this.#noteFailure(keyOf(kind), toProblem(error))
        }
      }),
    )
    await Promise.race([all, delay(AT_HAND_MS)])
    if (q && ![...answers.values()].some(({ list }) => list.total > 0))
      await Promise.race([all, delay(PATIENCE_MS)])

    const found: Found = { hits: [], more: [], pending: [], failed: [] }
    for (const kind of searched) {
      const list = answers.get(kind)?.list
      const problem = list ? list.stale : this.#failures.get(keyOf(kind))
      if (problem) found.failed.push({ kind: kind.name, problem })
      else if (!list?.complete) found.pending.push(kind.name)
    }
    if (!q) return found

    const results = searched.flatMap((kind) => {
      const answer = answers.get(kind)
      return answer
        ? { kind, ...answer, best: rankRows(kind, answer.list.items, answer.q, HITS_OF_A_KIND) }
        : []
    })
    found.hits = results
      .flatMap(({ best }) => best)
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, HITS)
      .map(({ hit }) => hit)
    found.more = results
      .filter(
        ({ best, list }) =>
          best.length > 0 && list.total > best.filter(({ hit }) => found.hits.includes(hit)).length,
      )
      .map((result) => ({ kind: result.kind.name, q: result.q, total: result.list.total }))
    return found
  }

  async #ask(viewer: Viewer, kind: Kind, typed: string): Promise<Answer> {
    const ask = async (text: string): Promise<Answer> => {
      // This project's own servers are found as instances.
      const q = kind === kinds.server ? `-${filterOf('projectId', viewer.scope.projectId)} ${text}` : text
      // Every match is ranked, since the exact one may be the last in the list's order.
      const limit = text ? Number.MAX_SAFE_INTEGER : 1
      return { q, list: await this.#inventory.list(viewer, kind.name, { q, limit, recent: true }) }
    }
    // As typed first: a project's id has no dashes, and a name may look like a MAC address.
    const answer = await ask(typed)
    const respelled = respell(typed)
    return answer.list.total > 0 || respelled === typed ? answer : ask(respelled)
  }

  #noteFailure(key: string, problem: Problem): void {
    this.#failures.set(key, problem)
    setTimeout(() => this.#failures.get(key) === problem && this.#failures.delete(key), FAILURE_MS).unref()
  }
}
