/** A program once it has been read: what it asks for, in the declarations' terms. */
import type { Inputs } from './values.ts'

export type Path = (string | number)[]

/** A place in some inputs whose value is put together from the outputs of other changes. */
export interface Hole {
  path: Path
  /** Text, and outputs by their change's key. A lone output keeps its type. */
  parts: (string | { key: string; output: Path })[]
}

export interface ProgramResource {
  /** Its logical name. */
  key: string
  kind: string
  /** A hole holds its expression as it was written. */
  inputs: Inputs
  holes: Hole[]
  /** The keys of all that it refers to or depends on. */
  after: string[]
  protect?: boolean
  importId?: string
  /** Inputs that count only when the resource is made. */
  ignored: string[]
  /** The secrets that have no value. Each stands as a mask, which is enough for a resource that exists. */
  unset: { config: string; line: number }[]
  line: number
  /** The line of each input, by its dotted path. */
  lines: Record<string, number>
}

export interface Program {
  /** Empty when it has none. */
  name: string
  resources: ProgramResource[]
  warnings: string[]
}
