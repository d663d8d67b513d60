import { kinds, type Ref } from '@sextant/resources'

import type { Planning } from '../../driver.ts'
import { invalid } from '../../problem.ts'

interface Fixed {
  fixedNetwork?: string | Ref
  fixedSubnet?: string | Ref
}

/** Magnum checks only that each exists, and the mismatch would fail the build many minutes in. */
export async function checkSubnet(
  find: Planning['find'],
  { fixedNetwork, fixedSubnet }: Fixed,
): Promise<void> {
  if (fixedSubnet && !fixedNetwork)
    throw invalid({ path: 'fixedNetwork', message: 'A fixed subnet needs its network too.' })
  const [network, subnet] = await Promise.all([
    find(kinds.network, fixedNetwork),
    find(kinds.subnet, fixedSubnet),
  ])
  if (network && subnet && subnet.outputs.networkId !== network.id) {
    throw invalid({
      path: 'fixedSubnet',
      message: `The subnet ${subnet.name || subnet.outputs.cidr} is not in the network ${network.name}. Choose one of its own.`,
    })
  }
}
