export * from './addresses.ts'
export * from './api/clusters.ts'
export * from './api/events.ts'
export * from './api/code.ts'
export * from './api/csv.ts'
export * from './api/dashboard.ts'
export * from './api/images.ts'
export * from './api/operations.ts'
export * from './api/plans.ts'
export * from './api/problem.ts'
export * from './api/resources.ts'
export * from './api/routes.ts'
export * from './api/search.ts'
export * from './api/session.ts'
export * from './api/stacks.ts'
export * from './api/state.ts'
export * from './api/usage.ts'
export * from './cluster-labels.ts'
export * from './columns.ts'
export * from './compare.ts'
export * from './diff.ts'
export * from './field.ts'
export * from './inputs.ts'
export * from './kind.ts'
export type { Capacity } from './kinds/host.ts'
export type { Address } from './kinds/instance.ts'
export * from './actions.ts'
export * from './security-rules.ts'
export { bootIndexOf, bootsFromVolume } from './kinds/instance-disks.ts'
export { isImageProperty } from './kinds/image.ts'
export { DEFAULT } from './kinds/stack.ts'
export * from './kube-versions.ts'
export * from './lookups.ts'
export * from './program.ts'
export * from './registry.ts'
export * from './search.ts'
export * from './secrets.ts'
export * from './status.ts'
export * from './units.ts'
export {
  flag,
  canonicalIp,
  type Inputs,
  integer,
  isObject,
  isRef,
  isSecret,
  type Ref,
  SECRET,
} from './values.ts'
