import type { Address, Inputs } from '@sextant/resources'

/** The accounts that distributions give their cloud images. Derivatives come before what they derive from. */
const USERS: [RegExp, string][] = [
  [/cirros/, 'cirros'],
  [/coreos|flatcar|fcos/, 'core'],
  [/ubuntu/, 'ubuntu'],
  [/debian/, 'debian'],
  [/fedora/, 'fedora'],
  [/rocky/, 'rocky'],
  [/alma/, 'almalinux'],
  [/rhel|red ?hat|centos.?stream/, 'cloud-user'],
  [/centos/, 'centos'],
  [/opensuse/, 'opensuse'],
  [/freebsd/, 'freebsd'],
  [/alpine/, 'alpine'],
  [/\barch(linux)?\b/, 'arch'],
]

/** Anyone can publish an image, and this word is pasted into a shell. */
const PLAIN_USER = /^\w[\w.-]*$/

function userOf({ adminUser, osDistro, name }: Inputs): string | undefined {
  if (typeof adminUser === 'string' && PLAIN_USER.test(adminUser)) return adminUser
  const hints = [osDistro, name].filter((hint) => typeof hint === 'string').join(' ')
  return USERS.find(([pattern]) => pattern.test(hints.toLowerCase()))?.[1]
}

/** `access`: the address that the instance advertises. `image` is that image's row, if it is known. */
export function sshCommand(addresses: Address[], access: unknown, image: Inputs = {}): string | undefined {
  const best =
    addresses.find(({ type }) => type === 'floating') ??
    addresses.find(({ address }) => address === access) ??
    addresses.find(({ address }) => !address.includes(':')) ??
    addresses[0]
  const user = userOf(image)
  return best && `ssh ${user ? `${user}@` : ''}${best.address}`
}
