import type { Witness } from '../e2e/support/witness.ts'
import type { Lab } from './lab.ts'
import type { Part } from './options.ts'
import type { Subject } from './pages.ts'
import type { Run } from './product.ts'

/** From this size on, Horizon's list and Sextant's whole list take most of a minute each. */
export const SLOW_SIZE = 5000

/** The lab at one size. */
export interface Stage extends Run {
  lab: Lab
  cloud: Witness
  size: number
  parts: Part[]
  /** The running servers among the first rows, and the first of them. */
  servers: Subject[]
  server: Subject
  /** A part that runs at another size than its own is not held to its goal. */
  isGoalSize(this: void, part: Part): boolean
}
