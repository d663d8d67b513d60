import { findKind, type Kind, type Service } from '@sextant/resources'

export const SERVICE_NAMES: Record<Service, string> = {
  identity: 'Keystone',
  compute: 'Nova',
  network: 'Neutron',
  image: 'Glance',
  volume: 'Cinder',
  orchestration: 'Heat',
  containerInfra: 'Magnum',
}

export function labelOf(kind: string): string {
  return findKind(kind)?.label ?? kind
}

/** Ports often have no name, and the start of the id tells them apart. */
export function nameOf(kind: string, { id, name }: { id: string | null; name: string }): string {
  return name || `Unnamed ${labelOf(kind)} ${id?.slice(0, 8) ?? ''}`.trim()
}

export function createLabel(kind: Kind): string {
  return `${kind.verb ?? 'Create'} ${kind.label}`
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`
}

export function countOf(kind: string, amount: number): string {
  return count(amount, labelOf(kind), findKind(kind)?.plural)
}
