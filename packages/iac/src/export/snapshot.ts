/** What the writers take: plain data, in the declarations' terms. */
import type { Inputs } from '@sextant/resources'

export interface Exported {
  kind: string
  name: string
  /** Secrets are masked. They need not be complete, or even valid. */
  inputs: Inputs
  /** Left out for a resource that does not exist yet. */
  id?: string
  /** Default: the id. */
  importId?: string
  /** What `$ref`s call it. */
  key?: string
  protected?: boolean
  outputs?: Inputs
  /** The inputs that are about to change, and so must not be ignored. */
  changing?: string[]
  /** A security group's rules by their ids, in the provider's words and as Neutron spells them. */
  heldRules?: Record<string, Inputs>
  notes?: string[]
}

export interface Target {
  id: string
  name: string
  /** Its name means nothing else. */
  unique?: boolean
}

export interface Snapshot {
  /** The name of the Pulumi project. */
  name: string
  region: string
  resources: Exported[]
  /** What the references mean, keyed `kind:value`. Null for what no longer exists. */
  targets?: Record<string, Target | null>
  /** For the head of the file. */
  notes?: string[]
}
