import { own } from '@sextant/resources'
import { useState } from 'react'

import type { Subject } from '../../pages/detail/extras/Extras.tsx'
import { CodeEditor } from '../../ui/CodeEditor.tsx'
import { CopyButton } from '../../ui/Copy.tsx'
import { Notice } from '../../ui/Notice.tsx'
import { asText, textsOf } from '../../values/sources.ts'

/** The template, the environments and the files of both. */
export function Sources({ resource: { inputs, outputs } }: Subject) {
  const [chosen, setChosen] = useState<string>()
  const { templateOpts, environmentOpts } = inputs
  const fetched = own(templateOpts, 'Bin') ? undefined : own(templateOpts, 'URL')
  const groups = [
    { label: 'Template', texts: [...textsOf({ Bin: outputs.fetchedTemplate }), ...textsOf(templateOpts)] },
    { label: 'Environment', texts: textsOf(environmentOpts) },
  ].map(({ label, texts }) => ({
    label,
    files: texts.map((each) => ({
      ...each,
      key: `${label}/${each.path}`,
      name: each.path || `Main ${label.toLowerCase()}`,
    })),
  }))
  const all = groups.flatMap(({ files }) => files)
  const shown = all.find(({ key }) => key === chosen) ?? all[0]
  return (
    <>
      {fetched !== undefined && (
        <Notice tone="idle">
          Heat fetched the template from <span className="code">{asText(fetched)}</span>, and keeps it without
          its comments.
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-[14rem_minmax(0,1fr)]">
        <div className="max-h-48 space-y-3 overflow-y-auto md:max-h-120">
          {groups.map(
            ({ label, files }) =>
              files.length > 0 && (
                <div key={label}>
                  <p className="eyebrow mb-1 px-2">{label}</p>
                  <ul aria-label={`${label} files`}>
                    {files.map(({ key, name }) => (
                      <li key={key}>
                        <button
                          type="button"
                          aria-current={key === shown?.key}
                          onClick={() => setChosen(key)}
                          className="w-full rounded-md px-2 py-1 text-left wrap-anywhere -outline-offset-2 hover:bg-hover aria-[current=true]:bg-accent-tint aria-[current=true]:font-medium aria-[current=true]:text-accent"
                        >
                          {name}
                        </button>
                      </li>
                    ))}
                  </ul>
                </div>
              ),
          )}
        </div>
        {shown && (
          <div>
            <div className="mb-2 flex justify-between gap-2">
              <h2 className="font-medium wrap-anywhere">{shown.name}</h2>
              {shown.text !== null && <CopyButton text={shown.text} label={`Copy ${shown.name}`} />}
            </div>
            {shown.text === null ? (
              <Notice tone="idle">
                This text is a secret, because it gives a hidden parameter its value.
              </Notice>
            ) : (
              <CodeEditor
                key={shown.key}
                label={shown.name}
                value={shown.text}
                plain={!/^$|\.(ya?ml|json|template|env)$/i.test(shown.path)}
              />
            )}
          </div>
        )}
      </div>
    </>
  )
}
