import type { Line } from './terminal.ts'

/** What a command has to show: `json` under --json, and otherwise `lines`, or `text` exactly as it is. */
export interface Result {
  json: unknown
  lines?: Line[]
  text?: string
  exitCode?: number
}
