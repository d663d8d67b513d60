import type { CodeFormat } from '@sextant/resources'
import type { UseQueryResult } from '@tanstack/react-query'

import { CodeEditor } from '../ui/CodeEditor.tsx'
import { CopyButton } from '../ui/Copy.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Segments } from '../ui/Segments.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { type FormatChoice, FORMATS } from './formats.ts'

/** In each format, the first line after the set-up. */
const SUBSTANCE = /^(resource|const |plan=)/m

const IN_DIALOG = 'h-[max(10rem,min(36rem,92dvh-20rem))]'

interface Props<F extends CodeFormat> {
  choice: FormatChoice<F>
  query: UseQueryResult<string>
  /** A class. The height is fixed, so that nothing moves when the format changes. */
  height?: string
  /** The code changes while it is shown. */
  live?: boolean
}

export function CodeView<F extends CodeFormat>({ choice, query, height = IN_DIALOG, live }: Props<F>) {
  const { offered, format, onChange } = choice
  const { label, language } = FORMATS[format]
  const options = offered.map((value) => ({ value, label: FORMATS[value].label }))
  const code = query.isError ? undefined : query.data
  return (
    <div className="space-y-2">
      <div className="max-sm:text-xs sm:w-fit">
        <Segments label="Format" options={options} value={format} onChange={onChange} />
      </div>
      {code === undefined ? (
        <div className={`overflow-y-auto ${height}`}>
          {query.isError ? <QueryProblem query={query} /> : <Skeleton />}
        </div>
      ) : (
        <div className="relative">
          <CodeEditor
            label={`${label} code`}
            value={code}
            language={language}
            className={height}
            followFrom={live ? SUBSTANCE : undefined}
          />
          <div className="absolute top-2 right-3 flex rounded-md border bg-raised py-0.5">
            <CopyButton text={code} label="Copy code" />
          </div>
        </div>
      )}
    </div>
  )
}
