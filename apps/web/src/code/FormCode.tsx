import { CODE_FORMATS, type Inputs } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useWatch } from 'react-hook-form'

import { call } from '../api/client.ts'
import type { Reading } from '../forms/parts.ts'
import { useScope } from '../hooks/use-scope.ts'
import { CodeView } from './CodeView.tsx'
import { useFormat } from './formats.ts'
import { useSettled } from './use-settled.ts'

/** Follows the form around it as that is filled in. */
export function FormCode({ read }: { read: (values: Inputs) => Reading }) {
  const { scope } = useScope()
  const choice = useFormat(CODE_FORMATS)
  const { format } = choice
  const { parts, errors } = read(useSettled(useWatch()))
  const changes = parts.map(({ change }) => change)
  const query = useQuery({
    queryKey: ['showChanges', format, scope, changes],
    queryFn: () => call('showChanges', scope, { body: { format, changes } }),
    placeholderData: (code, before) => (before?.queryKey[1] === format ? code : undefined),
    // The inputs may hold secrets.
    gcTime: 0,
  })
  return (
    <section aria-label="This form as code" className="space-y-2">
      <CodeView choice={choice} query={query} height="h-[30dvh]" live />
      {errors.length > 0 && (
        <p className="text-xs text-muted">The form is not finished: what is missing or wrong is left out.</p>
      )}
    </section>
  )
}
