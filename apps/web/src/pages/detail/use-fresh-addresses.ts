import { type Kind, kinds, type Resource, withFloatingIps } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { relatedQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'

const { floatingIpAssociate } = kinds

/** For a page that lists the associations of floating IPs too. */
export function useFreshAddresses(kind: Kind, resource?: Resource): Resource | undefined {
  const { scope, info } = useScope()
  const output = kind.outputFields.find(({ format }) => format === 'addresses')
  const link = kind.related?.find((each) => each.kind === floatingIpAssociate.name)
  const { data: list } = useQuery({
    ...relatedQuery(scope, floatingIpAssociate.name, link?.field ?? '', resource?.id ?? ''),
    enabled: Boolean(output && link && resource) && !whyMissing(info, floatingIpAssociate),
  })
  if (!resource || !output || !list?.complete || list.stale || list.nextCursor) return resource

  const addresses = withFloatingIps(resource.outputs[output.name], list.items)
  return { ...resource, outputs: { ...resource.outputs, [output.name]: addresses } }
}
