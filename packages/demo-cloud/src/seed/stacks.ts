import { stableId } from '../frame/ids.ts'
import type { Agent } from '../orchestration/agent.ts'
import type { Stack } from '../orchestration/model.ts'
import { begin, newStack } from '../orchestration/progress.ts'
import { definitionOf, stackRequest } from '../orchestration/request.ts'
import { advance } from '../orchestration/stack-tasks.ts'
import { textOf } from '../orchestration/values.ts'
import { idOf, type Seeding } from './names.ts'
import { cluster, reports, search } from './stack-templates.ts'

/** What the other seeds have made for the stack `search`. */
const adopt: Agent['adopt'] = (type, { name, volume_id }) =>
  ({
    'OS::Neutron::Net': idOf.network('demo', 'search'),
    'OS::Neutron::Subnet': idOf.subnet('demo', 'search'),
    'OS::Neutron::SecurityGroup': idOf.securityGroup('demo', 'search'),
    'OS::Nova::Server': idOf.server('demo', textOf(name)),
    'OS::Cinder::Volume': stableId('volume', textOf(name)),
    'OS::Cinder::VolumeAttachment': textOf(volume_id),
  })[type]

/** Plays a stack's creation through, so that its resources and events are the engine's own. */
function build(
  { tables, daysAgo }: Seeding,
  days: number,
  request: object,
  given: Pick<Stack, 'name'> & Partial<Stack>,
) {
  const settings = {
    origin: 'http://localhost',
    catalog: [],
    pace: 4,
    novaMaxVersion: 100,
    tokenLifetimeSeconds: 1,
  }
  const owner = { projectId: idOf.project('demo'), userId: idOf.user('demo') }
  const agent = { ...owner, cloud: { ...tables, ...settings }, now: daysAgo(days), adopt }
  const definition = definitionOf(stackRequest.parse(request))
  const stack = begin(
    agent,
    newStack(agent, { id: stableId('stack', given.name), definition, ...given }),
    'CREATE',
  )
  let now: number | undefined = agent.now
  while (now !== undefined) now = advance({ ...agent, now }, tables.stacks.get(stack.id) ?? stack)
  tables.transitions.delete(stack.id)
}

export function seedStacks(seeding: Seeding): void {
  const { servers, clusters } = seeding.tables
  // A low number of instances leaves its servers out.
  if (servers.get(idOf.server('demo', 'search-1')))
    build(seeding, 254.3, search, { name: 'search', tags: ['data', 'production'] })
  build(seeding, 1.3, reports, { name: 'nightly-reports' })
  for (const { stack_id } of clusters.filter(({ name }) => name === 'analytics'))
    build(seeding, 21.6, cluster, { name: 'analytics-w5hc2ne7dqxa', id: stack_id })
}
