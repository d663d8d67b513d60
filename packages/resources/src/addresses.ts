import type { Row } from './api/resources.ts'
import type { Address } from './kinds/instance.ts'

/** Nova can be minutes late with a floating IP, so an instance's associations have the last word. */
export function withFloatingIps(given: unknown, associations: Row[]): Address[] {
  const addresses = (given ?? []) as Address[]
  const isTrue = ({ type, address }: Address) =>
    type === 'fixed' || associations.some(({ name }) => name === address)
  const lacking = associations.filter(({ name }) => !addresses.some(({ address }) => address === name))
  if (lacking.length === 0 && addresses.every(isTrue)) return addresses
  const added = lacking.map(({ name, fixedIp }): Address => {
    const { network = '', mac = null } = addresses.find(({ address }) => address === fixedIp) ?? {}
    return { address: name, network, type: 'floating', mac }
  })
  return [...addresses.filter(isTrue), ...added]
}
