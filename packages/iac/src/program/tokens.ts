/** The names that Pulumi gives to types and functions. */
import { allKinds, type Kind, kinds, lookups } from '@sextant/resources'

/** `openstack:compute/instance:Instance` and `openstack:compute:Instance` are one type. */
function shortForm(token: string): string {
  const parts = token.trim().toLowerCase().split(':')
  const [provider, module, name] = parts.length === 2 ? [parts[0], 'index', parts[1]] : parts
  return parts.length > 3 ? token : `${provider}:${module?.split('/')[0]}:${name}`
}

const TYPES = new Map<string, Kind | 'rule'>([
  ...allKinds.flatMap((kind) =>
    [kind.provider?.pulumi, kind.provider?.formerly].flatMap((token) =>
      token ? [[shortForm(`openstack:${token}`), kind] as const] : [],
    ),
  ),
  [shortForm('vkcs:ComputeInstance'), kinds.instance],
  [shortForm('openstack:networking:SecGroupRule'), 'rule'],
])

/** A rule is no kind: it becomes part of its group. */
export const typeOf = (token: string): Kind | 'rule' | undefined => TYPES.get(shortForm(token))

export const LOOKUPS = Object.keys(lookups)

export function lookupOf(token: string): string | undefined {
  const [provider, , name] = shortForm(token).split(':')
  return provider === 'openstack'
    ? [...LOOKUPS, 'getPort'].find((each) => each.toLowerCase() === name)
    : undefined
}
