import { ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'

import { Button } from '../../ui/Button.tsx'
import { Fold } from '../../ui/Fold.tsx'
import { ToneIcon } from '../../ui/Status.tsx'
import { count } from '../../util/words.ts'
import { type DraftFile, ENVIRONMENT, fileAt, labelOf, movedUp, ticked } from './draft.ts'
import type { Editing } from './use-draft.ts'

/** More unused files than this are folded away. */
const FEW = 3

interface Props extends Editing {
  open?: string
  onOpen: (path: string) => void
}

export function FileList({ draft, survey, change, open, onOpen }: Props) {
  const { root, environments: inUse } = draft
  const others = draft.files
    .filter(({ path }) => path !== root)
    .toSorted((a, b) => a.path.localeCompare(b.path))
  const environments = [
    ...inUse.flatMap((path) => fileAt(draft, path) ?? []),
    ...others.filter(
      ({ path, is }) => is === 'environment' && !inUse.includes(path) && !survey.used.has(path),
    ),
  ]
  const rest = others.filter((file) => !environments.includes(file))
  const used = rest.filter(({ path }) => survey.used.has(path))
  const unused = rest.filter(({ path }) => !survey.used.has(path))

  const row = ({ path }: Pick<DraftFile, 'path'>, role: string, before?: ReactNode, after?: ReactNode) => (
    <li
      key={path}
      className="flex items-center gap-2 rounded-md px-2 hover:bg-hover has-aria-[current=true]:bg-accent-tint"
    >
      {before}
      <button
        type="button"
        aria-current={path === open}
        className="flex min-h-7 min-w-0 grow items-center gap-2 py-1 text-left -outline-offset-1 aria-[current=true]:text-accent"
        onClick={() => onOpen(path)}
      >
        <span className="code wrap-anywhere">{labelOf(path)}</span>{' '}
        {survey.findings.some((each) => each.path === path && !each.harmless) && (
          <ToneIcon tone="bad" className="size-3.5" />
        )}
        <span className="ml-auto shrink-0 text-xs text-muted">{role}</span>
      </button>
      {after}
    </li>
  )

  const environmentRow = (file: DraftFile) => {
    const { path } = file
    const place = inUse.indexOf(path)
    return row(
      file,
      file.keptAs && place >= 0 ? 'Kept' : '',
      <input
        type="checkbox"
        aria-label={`Use ${labelOf(path)}`}
        className="size-4 shrink-0"
        checked={place >= 0}
        onChange={({ target: { checked } }) => change((now) => ticked(now, path, checked))}
      />,
      place > 0 && path !== ENVIRONMENT && (
        <Button
          variant="quiet"
          size="smallIcon"
          aria-label={`Move ${path} up`}
          onClick={() => change((now) => movedUp(now, path))}
        >
          <ArrowUp className="size-3.5" />
        </Button>
      ),
    )
  }

  const unusedList = <ul aria-label="Unused files">{unused.map((file) => row(file, 'Unused'))}</ul>
  return (
    <div className="max-h-64 space-y-3 overflow-y-auto rounded-md border p-1 md:max-h-[min(30rem,45vh+2rem)]">
      <ul aria-label="Files" className="empty:hidden">
        {draft.mode === 'text' && row({ path: root }, 'Root')}
        {used.map((file) => row(file, file.is === 'template' ? 'Nested' : 'get_file'))}
      </ul>
      {environments.length > 0 && (
        <div>
          <p className="eyebrow px-2 py-1">Environments{inUse.length > 1 && ': later ones win'}</p>
          <ul aria-label="Environments">{environments.map(environmentRow)}</ul>
        </div>
      )}
      {unused.length > FEW ? (
        <Fold
          title={<span className="text-muted">{count(unused.length, 'unused file')}</span>}
          className="px-1 py-1"
        >
          {unusedList}
        </Fold>
      ) : (
        unused.length > 0 && unusedList
      )}
    </div>
  )
}
