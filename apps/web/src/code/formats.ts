import { StreamLanguage } from '@codemirror/language'
import { typescript } from '@codemirror/legacy-modes/mode/javascript'
import { ruby } from '@codemirror/legacy-modes/mode/ruby'
import { shell } from '@codemirror/legacy-modes/mode/shell'
import type { Extension } from '@codemirror/state'
import type { CodeFormat } from '@sextant/resources'
import { useState } from 'react'

interface Format {
  label: string
  /** Without it, YAML. */
  language?: Extension
}

export const FORMATS: Record<CodeFormat, Format> = {
  // HCL has Ruby's comments, strings and heredocs.
  opentofu: { label: 'OpenTofu', language: StreamLanguage.define(ruby) },
  'pulumi-ts': { label: 'Pulumi TypeScript', language: StreamLanguage.define(typescript) },
  'pulumi-yaml': { label: 'Pulumi YAML' },
  curl: { label: 'curl', language: StreamLanguage.define(shell) },
}

const KEY = 'sextant.codeFormat'

/** Even naming the storage throws where the user has turned it off. */
function storage(): Storage | undefined {
  try {
    return localStorage
  } catch {
    return undefined
  }
}

/** The format that was last chosen, if it is on offer. */
export function useFormat<F extends CodeFormat>(offered: readonly [F, ...F[]]) {
  const [format, setFormat] = useState(() => {
    const last = storage()?.getItem(KEY)
    return offered.find((each) => each === last) ?? offered[0]
  })
  const onChange = (chosen: F) => {
    setFormat(chosen)
    storage()?.setItem(KEY, chosen)
  }
  return { offered, format, onChange }
}

export type FormatChoice<F extends CodeFormat> = ReturnType<typeof useFormat<F>>
