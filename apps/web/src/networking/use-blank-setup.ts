import { isEmpty, kinds } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { glanceQuery } from '../api/queries.ts'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { blankSetup } from './setup.ts'

/** What the form starts from, once the project's networks have been read afresh. */
export function useBlankSetup() {
  const { scope, info } = useScope()
  const options = { enabled: !whyMissing(info, kinds.network), staleTime: 0 }
  const networks = useQuery({ ...glanceQuery(scope, kinds.network.name, { limit: 1000 }), ...options })
  const subnets = useQuery({ ...glanceQuery(scope, kinds.subnet.name, { limit: 1000 }), ...options })
  const failed = [networks, subnets].find(({ isError }) => isError)
  if (!networks.data || !subnets.data || !networks.isFetchedAfterMount || !subnets.isFetchedAfterMount)
    return { failed }
  const { items, complete } = networks.data
  const isUsable = (network: (typeof items)[number]) => network.attachable && !isEmpty(network.subnets)
  return { blank: blankSetup(items, subnets.data.items), isNeeded: complete && !items.some(isUsable) }
}
