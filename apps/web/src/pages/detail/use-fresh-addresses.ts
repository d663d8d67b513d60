import { type Address, type Kind, kinds, type Resource } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { relatedQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'

const { floatingIpAssociate } = kinds

/** Nova can be minutes late with a floating IP. Where a page lists the associations too, they have the last word. */
export function useFreshAddresses(kind: Kind, resource?: Resource): Resource | undefined {
  const { scope, info } = useScope()
  const output = kind.outputFields.find(({ format }) => format === 'addresses')
  const link = kind.related?.find((each) => each.kind === floatingIpAssociate.name)
  const { data: list } = useQuery({
    ...relatedQuery(scope, floatingIpAssociate.name, link?.field ?? '', resource?.id ?? ''),
    enabled: Boolean(output && link && resource) && !whyMissing(info, floatingIpAssociate),
  })
  if (!resource || !output || !list?.complete || list.stale || list.nextCursor) return resource

  const fixed = ((resource.outputs[output.name] ?? []) as Address[]).filter(({ type }) => type === 'fixed')
  const floating = list.items.map(({ name, fixedIp }): Address => {
    const { network = '', mac = null } = fixed.find(({ address }) => address === fixedIp) ?? {}
    return { address: name, type: 'floating', network, mac }
  })
  return { ...resource, outputs: { ...resource.outputs, [output.name]: [...fixed, ...floating] } }
}
