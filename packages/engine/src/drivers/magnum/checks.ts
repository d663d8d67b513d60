/** Mistakes that Magnum would accept, and that would then fail a build many minutes in. */
import { kinds, type Ref } from '@sextant/resources'

import type { Planning } from '../../driver.ts'
import { invalid } from '../../problem.ts'

type Find = Planning['find']
type Id = string | Ref | undefined

export async function checkSubnet(
  find: Find,
  { fixedNetwork, fixedSubnet }: { fixedNetwork?: Id; fixedSubnet?: Id },
) {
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

export async function checkExternal(find: Find, id: Id): Promise<void> {
  const network = await find(kinds.network, id)
  if (network && !network.outputs.external)
    throw invalid({ path: 'externalNetworkId', message: `${network.name} is not an external network.` })
}

export async function distroOf(find: Find, id: Id, path: string): Promise<string | undefined> {
  const image = await find(kinds.image, id)
  if (!image || image.outputs.osDistro) return image?.outputs.osDistro ?? undefined
  throw invalid({
    path,
    message: `The image ${image.name} has no os_distro property, which Magnum needs to choose a driver.`,
  })
}
