/** What adopting a whole project takes: all that is its own, and that nothing else answers for. */
import { OpenStackError } from '@sextant/openstack'
import { allKinds, capitalize, isEmpty, type Kind, kinds, type Resource } from '@sextant/resources'

import { mapInBatches } from '../batches.ts'
import type { Context } from '../context.ts'
import { listAll, type Live } from '../driver.ts'
import { readMakers } from '../drivers/heat/owner.ts'
import { readAllNodes } from '../drivers/magnum/nodes.ts'
import { driverOf } from '../drivers/registry.ts'
import { invalid } from '../problem.ts'
import type { RecordStore, ResourceRef } from '../store.ts'
import { readRecords } from './records.ts'

export interface Adoptable {
  items: (ResourceRef & { name: string })[]
  warnings: string[]
}

function kindsNamed(names?: string[]): Kind[] {
  if (!names) return allKinds.filter((kind) => kind.managed && kind.owner !== 'cloud')
  return [...new Set(names)].map((name, index) => {
    const kind = allKinds.find((each) => each.name === name && each.managed)
    if (!kind) throw invalid({ path: `kinds.${index}`, message: `Sextant tracks no kind named ${name}.` })
    return kind
  })
}

export async function findAdoptable(ctx: Context, store: RecordStore, names?: string[]): Promise<Adoptable> {
  const warnings: string[] = []
  const orWarn = <T>(read: Promise<T[]>, what: string) =>
    read.catch((error: unknown): T[] => {
      if (!(error instanceof OpenStackError)) throw error
      warnings.push(`${what} ${error.message}`)
      return []
    })
  const gaps: Resource['gaps'] = []
  const [records, makers, nodes] = await Promise.all([
    readRecords(ctx, store),
    readMakers(ctx, gaps),
    orWarn(readAllNodes(ctx), 'Clusters’ nodes cannot be told from other instances.'),
  ])
  if (gaps[0]) warnings.push(`What stacks have made cannot be told from the rest. ${gaps[0].reason}`)
  // Protecting a resource tracks none of its inputs.
  const tracked = new Set(
    records.filter((each) => !isEmpty(each.tracked.resolved)).map(({ key }) => `${key.kind}:${key.id}`),
  )
  const made = new Set([...makers.keys(), ...nodes.map((id) => `${kinds.instance.name}:${id}`)])
  const isMade = (kind: Kind, live: Live) =>
    live.managedBy !== undefined ||
    made.has(`${kinds.router.name}:${String(live.inputs.routerId)}`) ||
    made.has(`${kind.name}:${live.id}`) ||
    made.has(`${kinds.instance.name}:${String(live.inputs.instanceId)}`)

  let theirs = 0
  const available = kindsNamed(names).filter((kind) => ctx.connection.has(kind.service))
  const found = await mapInBatches(available, (kind) => {
    const driver = driverOf(kind.name)
    const read = async () => {
      const untracked = (await listAll(driver, ctx)).filter(({ id }) => !tracked.has(`${kind.name}:${id}`))
      const free = untracked.filter((live) => !live.foreign && !isMade(kind, live))
      const own = (await driver.standalone?.(ctx, free, records)) ?? free
      theirs += untracked.filter((live) => isMade(kind, live) && !live.inputs.instanceId).length
      return own.map(({ id, name }) => ({ kind: kind.name, id, name }))
    }
    return orWarn(read(), `${capitalize(kind.plural)} are left out.`)
  })
  if (theirs > 0)
    warnings.push(`What stacks and clusters have made is theirs, and is left out: ${theirs} in all.`)
  return { items: found.flat(), warnings }
}
