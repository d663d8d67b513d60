import type { Dict } from './values.ts'

export interface Environment extends Dict {
  parameters: Dict
  parameter_defaults: Dict
  resource_registry: Dict
}

/** All that decides what a stack should hold. */
export interface Definition {
  template: Dict
  files: Record<string, string>
  environment: Environment
}

export type Action = 'INIT' | 'CREATE' | 'UPDATE' | 'ROLLBACK' | 'DELETE' | 'CHECK' | 'SUSPEND' | 'RESUME'

export interface Progress {
  action: Action
  state: 'IN_PROGRESS' | 'COMPLETE' | 'FAILED'
  reason: string
}

export interface Resource extends Progress {
  name: string
  type: string
  /** The built-in type that `type` comes to, or the name of a template. */
  kind: string
  physicalId: string | null
  properties: Dict
  /** The properties that its last update changed. */
  changed?: string[]
  needs: string[]
  /** The last of its stack's runs to have reached it. */
  run: number
  /** Replaced or dropped, and to be deleted once the rest is in place. */
  retired: boolean
  createdAt: number
  updatedAt: number
}

export interface Stack extends Progress {
  id: string
  name: string
  projectId: string
  userId: string
  parent: { id: string; resource: string } | null
  definition: Definition
  /** What a rollback returns to. */
  lastGood: Definition | null
  resources: Resource[]
  /** Counts the actions begun. */
  run: number
  /** Counts the ids given out, which follow from it so that a seeded stack is always the same. */
  serial: number
  tags: string[] | null
  timeoutMins: number | null
  disableRollback: boolean
  createdAt: number
  startedAt: number
  updatedAt: number | null
}

export interface StackEvent {
  id: string
  stackId: string
  resourceName: string
  physicalId: string | null
  status: string
  reason: string
  at: number
}

export const statusOf = ({ action, state }: Progress): string => `${action}_${state}`

export const isGone = (progress: Progress): boolean => statusOf(progress) === 'DELETE_COMPLETE'

export const resourceNamed = (stack: Pick<Stack, 'resources'>, name: string): Resource | undefined =>
  stack.resources.find((each) => each.name === name && !each.retired)
