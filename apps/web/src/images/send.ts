import {
  type Inputs,
  type Operation,
  type Problem,
  problemSchema,
  routes,
  toUploadQuery,
  urlOf,
} from '@sextant/resources'

import type { Scope } from '../api/queries.ts'

const LOST: Problem = {
  title: 'The upload was cut off',
  status: 0,
  code: 'offline',
  detail: 'The connection to Sextant ended before it answered. Activity tells how the upload ended.',
}

export interface Watcher {
  onProgress: (sent: number) => void
  onDone: (operation: Operation) => void
  onProblem: (problem: Problem) => void
}

/** Gives the function that cancels. Not `fetch`, which tells nothing of an upload's progress. */
export function send(scope: Scope, inputs: Inputs, file: File, watcher: Watcher): () => void {
  const request = new XMLHttpRequest()
  request.open('POST', `${urlOf(routes.uploadImage.path, scope)}?${toUploadQuery(inputs)}`)
  request.setRequestHeader('Content-Type', 'application/octet-stream')
  request.responseType = 'json'
  request.upload.addEventListener('progress', ({ loaded }) => watcher.onProgress(loaded))
  request.addEventListener('error', () => watcher.onProblem(LOST))
  request.addEventListener('load', () => {
    if (request.status === routes.uploadImage.status) return watcher.onDone(request.response as Operation)
    const detail = `Something between you and Sextant answered with status ${request.status}. A proxy may limit the size of uploads.`
    watcher.onProblem(problemSchema.safeParse(request.response).data ?? { ...LOST, detail })
  })
  request.send(file)
  return () => request.abort()
}
