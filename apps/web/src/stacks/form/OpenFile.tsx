import { useMemo } from 'react'

import { Button } from '../../ui/Button.tsx'
import { CodeEditor } from '../../ui/CodeEditor.tsx'
import { Notice } from '../../ui/Notice.tsx'
import { type DraftFile, labelOf, ticked, withFile, withoutFile } from './draft.ts'
import type { Editing } from './use-draft.ts'

const PLACEHOLDERS = { template: 'heat_template_version: 2021-04-16', environment: 'parameters:' }

interface Props extends Editing {
  file: DraftFile
  /** The same file as the stack has it. */
  stored?: DraftFile
  jump?: { line: number }
  titled: boolean
}

export function OpenFile({ draft, survey, change, file, stored, jump, titled }: Props) {
  const { path, text, is } = file
  const { findings, used } = survey
  const flaws = useMemo(() => findings.filter((each) => each.path === path), [findings, path])
  const isRoot = path === draft.root
  const offer = (label: string, edit: Parameters<Editing['change']>[0]) => (
    <Button size="small" variant="quiet" onClick={() => change(edit)}>
      {label}
    </Button>
  )
  return (
    <div className="min-w-0">
      {titled && (
        <div className="mb-1 flex min-h-7 flex-wrap items-center gap-x-1">
          <span className="code mr-auto font-medium wrap-anywhere">{labelOf(path)}</span>
          {stored?.keptAs && !file.keptAs && offer('Keep the present text', (now) => withFile(now, stored))}
          {!is &&
            !used.has(path) &&
            text !== undefined &&
            offer('Use as an environment', (now) =>
              ticked(withFile(now, { ...file, is: 'environment' }), path, true),
            )}
          {!isRoot && offer('Remove', (now) => withoutFile(now, path))}
        </div>
      )}
      {text !== undefined ? (
        <CodeEditor
          key={path}
          label={`Text of ${labelOf(path)}`}
          value={text}
          plain={!is && !isRoot && !/\.(ya?ml|json)$/i.test(path)}
          placeholder={is && PLACEHOLDERS[is]}
          flaws={flaws}
          jump={jump}
          onChange={(next) => change((now) => withFile(now, { path, text: next }), true)}
        />
      ) : (
        <Notice tone="idle" title={file.keptAs && 'Kept as it is'}>
          <p>
            {file.unreadable ?? 'This environment gives a hidden parameter its value, so it is not shown.'}
          </p>
          <Button
            size="small"
            className="mt-1"
            onClick={() => change((now) => withFile(now, { path, text: '' }))}
          >
            Replace its text
          </Button>
        </Notice>
      )}
    </div>
  )
}
