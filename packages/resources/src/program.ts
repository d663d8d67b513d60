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
  key: string
  /** Its logical name: the key, unless it gives another. */
  name: string
  kind: string
  /** A hole holds its expression as it was written. */
  inputs: Inputs
  holes: Hole[]
  /** The keys of what it depends on, beyond its `$ref`s and holes. */
  after: string[]
  protect?: boolean
  importId?: string
  /** The program only adds to this resource, as rules do to a group that it does not declare. */
  borrowed?: true
  /** Inputs that count only when the resource is made. */
  ignored: string[]
  /** The secrets that have no value. Each stands as a mask, which is enough for a resource that exists. */
  unset: { config: string; line: number }[]
  line: number
  /** The line of each input, by its dotted path in lower case. */
  lines: Record<string, number>
}

export interface Program {
  /** Empty when it has none. */
  name: string
  resources: ProgramResource[]
  /** The texts of its secret config, by name. */
  secrets: Record<string, string>
  warnings: string[]
}

/** The line of an input or, if that was not written, of the nearest thing that holds it. */
export function lineAt({ lines, line }: Pick<ProgramResource, 'lines' | 'line'>, path: string): number {
  const steps = path.toLowerCase().split('.')
  const found = steps.map((_step, index): unknown => lines[steps.slice(0, index + 1).join('.')])
  return found.findLast((each) => typeof each === 'number') ?? line
}
