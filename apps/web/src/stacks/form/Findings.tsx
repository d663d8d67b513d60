import { Button } from '../../ui/Button.tsx'
import { Notice } from '../../ui/Notice.tsx'
import { count } from '../../util/words.ts'
import { Chooser } from './Chooser.tsx'
import { type DraftFile, labelOf, withFile } from './draft.ts'
import { readFile } from './gather.ts'
import type { Editing } from './use-draft.ts'

const SHOWN = 20

export function Findings({
  survey: { findings },
  change,
  onOpen,
}: Editing & { onOpen: (path: string, line?: number) => void }) {
  const add = (file: DraftFile) =>
    change((now) =>
      withFile(now, { ...file, is: /\.(yaml|template)$/.test(file.path) ? 'template' : undefined }),
    )
  return (
    <Notice
      tone={findings.every(({ harmless }) => harmless) ? 'warning' : 'bad'}
      title={count(findings.length, 'problem')}
    >
      <ul aria-label="Problems" className="space-y-1.5">
        {findings.slice(0, SHOWN).map(({ path, line, message, missing, harmless }, index) => (
          <li key={index} className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <p className="grow basis-64">
              <button
                type="button"
                className="link text-left font-medium"
                onClick={() => onOpen(path, line ?? 1)}
              >
                {labelOf(path)}
                {line && `, line ${line}`}
              </button>
              : {message}
              {harmless && ' The file of that name in the top folder is used instead.'}
            </p>
            {missing && (
              <>
                <Chooser
                  takes="file"
                  aria-label={`Add the file ${missing}`}
                  onFiles={([file]) => file && void readFile({ path: missing, file }).then(add)}
                >
                  Add the file
                </Chooser>
                <Button
                  size="small"
                  aria-label={`Write it: ${missing}`}
                  onClick={() => {
                    add({ path: missing, text: '' })
                    onOpen(missing, 1)
                  }}
                >
                  Write it
                </Button>
              </>
            )}
          </li>
        ))}
      </ul>
      {findings.length > SHOWN && <p className="text-muted">And {findings.length - SHOWN} more.</p>}
    </Notice>
  )
}
