import { describeStatus, type Inputs, type kinds } from '@sextant/resources'

import { type Context, userOf } from '../../context.ts'
import type { ActionDraft, ActionPart, HeldBy, Live } from '../../driver.ts'
import { nameSome } from '../../name-some.ts'
import { ProblemError } from '../../problem.ts'
import { defineStep } from '../../step.ts'
import type { Way } from './move-steps.ts'
import { instanceOf, planMove } from './moves.ts'
import { type PlacedServer, serversOn } from './read-server.ts'
import { setService } from './services.ts'

/** Migrations share the host's network link, and Nova queues all but a few anyway. */
const AT_A_TIME = 3

const WAYS = new Map<string, Way>([
  ['ACTIVE', 'live-migration'],
  ['PAUSED', 'live-migration'],
  ['SHUTOFF', 'migrate'],
])

const REMEDIES = new Map([
  ['SUSPENDED', 'it is suspended, and must be resumed first'],
  ['RESCUE', 'it is in rescue, and must be unrescued first'],
  ['VERIFY_RESIZE', 'its resize must be confirmed or reverted first'],
  ['ERROR', 'it is in error, and must be repaired or have its state reset first'],
  ['SHELVED', 'it is shelved, and leaves when Nova offloads it'],
])

function whyStuck(server: PlacedServer): string | undefined {
  const task = server['OS-EXT-STS:task_state']
  if (WAYS.has(server.status) && !task) return undefined
  const busy = `Nova is busy with it (${describeStatus(task ?? server.status).label.toLowerCase()})`
  return task ? busy : (REMEDIES.get(server.status) ?? busy)
}

const checkEmpty = defineStep('host.checkEmpty', {
  async call({ ctx, id }) {
    const names = (await serversOn(ctx, id)).map((server) => server.name || server.id)
    if (names.length === 0) return {}
    const amount = names.length === 1 ? '1 server is' : `${names.length} servers are`
    throw new ProblemError(
      'conflict',
      `${amount} still on ${id}: ${nameSome(names)}. The host stays disabled.`,
    )
  },
})

export async function planDrain(
  { id, outputs }: Live<typeof kinds.host>,
  args: Inputs,
  ctx: Context,
  heldBy: HeldBy,
): Promise<ActionDraft> {
  const given = typeof args.reason === 'string' ? args.reason : outputs.disabledReason
  const reason = given ?? `Drained by ${userOf(ctx).name}`.slice(0, 255)
  const parts: ActionPart[] = []
  const warnings: string[] = []
  for (const server of await serversOn(ctx, id)) {
    const holder = await heldBy(instanceOf(server))
    const obstacle = holder ? `“${holder}” is not finished` : whyStuck(server)
    const way = WAYS.get(server.status)
    const name = server.name || server.id
    if (obstacle || !way) warnings.push(`${name} cannot move: ${obstacle}.`)
    else parts.push({ kind: 'server', id: server.id, name, draft: planMove(server, way, id) })
  }
  const check = { steps: [checkEmpty(`Check that ${id} is empty`, {})] }
  return {
    steps: [setService(`Disable ${id}: ${reason}`, { reason })],
    warnings,
    followedBy: [...parts, { kind: 'host', id, name: id, draft: check, last: true }],
    width: AT_A_TIME,
  }
}
