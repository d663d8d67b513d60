import { isRef, kinds, type Ref } from '@sextant/resources'

import type { Planning } from '../driver.ts'

/** The ranges of the subnets that the same plan makes on a network. Undefined stands for one that is not known yet. */
export async function plannedRanges({ asked, find }: Planning, networkId: string | Ref) {
  const network = await find(kinds.network, networkId)
  const isIt = (written: unknown) =>
    isRef(written)
      ? written.$ref ===
        (isRef(networkId) ? networkId.$ref : asked(kinds.network).find(({ id }) => id === networkId)?.key)
      : [network?.id, network?.name.toLowerCase()].includes(String(written).toLowerCase())
  return asked(kinds.subnet)
    .filter(({ action, inputs }) => action === 'create' && isIt(inputs.networkId))
    .map(({ inputs }) => kinds.subnet.inputs.shape.cidr.safeParse(inputs.cidr).data)
}
