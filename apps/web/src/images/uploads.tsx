/** Uploads have a root of their own, so that they outlast any page, panel or change of project. */
import type { Inputs } from '@sextant/resources'
import { createRoot, type Root } from 'react-dom/client'

import { type Scope, storeOperation } from '../api/queries.ts'
import { toast } from '../ui/toast.tsx'
import { send } from './send.ts'
import { type Upload, UploadCard } from './UploadCard.tsx'

/** The speed is that of about this long a past. */
const WINDOW_MS = 8000

const uploads = new Map<number, Upload>()
let lastKey = 0
let root: Root | undefined

const holdTab = (event: BeforeUnloadEvent) => event.preventDefault()

function show(key: number, upload?: Upload): void {
  if (upload) uploads.set(key, upload)
  else uploads.delete(key)
  if ([...uploads.values()].some(({ problem }) => !problem)) addEventListener('beforeunload', holdTab)
  else removeEventListener('beforeunload', holdTab)

  root ??= createRoot(document.body.appendChild(document.createElement('div')))
  root.render(
    uploads.size > 0 && (
      <section
        aria-label="Uploads"
        className="popup fixed right-4 bottom-4 max-h-[60dvh] w-[min(24rem,100vw-2rem)] divide-y overflow-y-auto"
      >
        {[...uploads].map(([each, props]) => (
          <UploadCard key={each} {...props} />
        ))}
      </section>
    ),
  )
}

export function startUpload(scope: Scope, inputs: Inputs, file: File, key = (lastKey += 1)): void {
  let samples = [{ at: performance.now(), sent: 0 }]
  const upload: Upload = {
    name: String(inputs.name),
    size: file.size,
    sent: 0,
    onRetry: () => startUpload(scope, inputs, file, key),
    onClose() {
      cancel()
      show(key)
    },
  }
  const cancel = send(scope, inputs, file, {
    onProgress(sent) {
      const now = { at: performance.now(), sent }
      samples = [
        ...samples.filter(({ at }, index) => now.at - at < WINDOW_MS || index === samples.length - 1),
        now,
      ]
      const [first = now] = samples
      show(key, { ...upload, sent, speed: ((sent - first.sent) * 1000) / (now.at - first.at) })
    },
    onDone(operation) {
      show(key)
      storeOperation(scope, operation)
      toast(operation.title, 'Done.')
    },
    onProblem: (problem) => show(key, { ...upload, problem }),
  })
  show(key, upload)
}
