/** Resources as code. Pure: the same snapshot always gives the same text. */
import type { ExportFormat, TextReply } from '@sextant/resources'

import { toModel } from './build.ts'
import { writeOpenTofu } from './opentofu.ts'
import { writePulumiTs } from './pulumi-ts.ts'
import { writePulumiYaml } from './pulumi-yaml.ts'
import type { Snapshot } from './snapshot.ts'

export { type PlanCall, writeCurl } from './curl.ts'
export { wordsOf } from './names.ts'
export type * from './snapshot.ts'

const WRITERS = {
  opentofu: { tool: 'terraform', write: writeOpenTofu, fileName: 'main.tf' },
  'pulumi-ts': { tool: 'pulumi', write: writePulumiTs, fileName: 'index.ts' },
  'pulumi-yaml': { tool: 'pulumi', write: writePulumiYaml, fileName: 'Pulumi.yaml' },
} as const

export function writeCode(format: ExportFormat, snapshot: Snapshot): TextReply {
  const { tool, write, fileName } = WRITERS[format]
  return { text: `${write(toModel(snapshot, tool)).join('\n')}\n`, fileName }
}
