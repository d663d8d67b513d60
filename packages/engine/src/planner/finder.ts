import type { Kind, Ref } from '@sextant/resources'

import type { Context } from '../context.ts'
import { findLive, listAll, type Live, unlessHidden } from '../driver.ts'
import { driverOf } from '../drivers/registry.ts'
import { isUuid } from '../drivers/wire.ts'
import { remember } from '../remember.ts'

/** Live reads for one plan, each made once however many changes need it. */
export class Finder {
  readonly #ctx: Context
  readonly #items = new Map<string, Promise<Live | undefined>>()
  readonly #lists = new Map<string, Promise<Live[]>>()

  constructor(ctx: Context) {
    this.#ctx = ctx
  }

  readonly find = async <K extends Kind>(
    kind: K,
    id: string | Ref | undefined,
  ): Promise<Live<K> | undefined> => {
    if (typeof id !== 'string') return undefined
    const found = remember(this.#items, `${kind.name}:${id}`, async () => {
      const listed = await this.#lists.get(kind.name)
      return listed?.find((each) => each.id === id) ?? findLive(driverOf(kind.name), this.#ctx, id)
    })
    return (await found) as Live<K> | undefined
  }

  list(kind: Kind): Promise<Live[]> {
    return remember(this.#lists, kind.name, () => listAll(driverOf(kind.name), this.#ctx))
  }

  /** The resources that some text may mean. An exact spelling beats one in other letter case. */
  async match(kind: Kind, text: string, prefer: 'id' | 'name'): Promise<Live[]> {
    const lower = text.toLowerCase()
    const byUuid = isUuid(text) ? await this.find(kind, lower) : undefined
    if (byUuid) return [byUuid]
    const all = await this.list(kind)
    const exact = [all.filter(({ id }) => id === text), all.filter(({ name }) => name === text)]
    const ranked = [
      ...(prefer === 'id' ? exact : exact.toReversed()),
      all.filter(({ name }) => name.toLowerCase() === lower),
    ]
    return unlessHidden(ranked.find((matches) => matches.length > 0) ?? [])
  }
}
