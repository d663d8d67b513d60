import { isDeepStrictEqual } from 'node:util'

import type { Agent } from './agent.ts'
import type { Resource } from './model.ts'
import type { Dict } from './values.ts'

/** A resource that has been made. */
export type Made = Resource & { id: string }

export interface ResourceType {
  /** Properties that change in place, and those whose change replaces it. Without either, anything goes. */
  inPlace?: string[]
  replacing?: string[]
  required?: string[]
  /** The custom constraint on each property that has one. */
  constraints?: Record<string, string>
  isReplacedBy?(changed: string[], properties: Dict): boolean
  /** Gives the physical id. `name` is for what the template leaves unnamed. */
  create?(agent: Agent, properties: Dict, name: string): string
  update?(agent: Agent, resource: Made, changed: string[], before: Dict): void
  remove?(agent: Agent, resource: Made): void
  /** Begins a suspension or a resumption. */
  act?(agent: Agent, resource: Made): void
  exists?(agent: Agent, id: string): boolean
  /** When to look again, or undefined once the action has ended. Throws if it has failed. */
  busyUntil?(agent: Agent, resource: Made): number | undefined
  attributes?: Record<string, (agent: Agent, resource: Made) => unknown>
}

export const changedKeys = (before: Dict, after: Dict): string[] =>
  Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]))

export const later = ({ now }: Agent, time = 0): number | undefined => (time > now ? time : undefined)
