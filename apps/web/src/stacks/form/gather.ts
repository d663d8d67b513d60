/** Reads what is dropped or chosen, which may be a whole checkout. */
import { inKiB, LIMITS } from '@sextant/resources/heat'

import { readText } from '../../util/files.ts'
import type { Arrival, DraftFile } from './draft.ts'

/** Most of a folder is never sent, so it may hold far more than a stack can. */
export const AT_ONCE = { entries: 2000, bytes: 16 * 2 ** 20 }

const CLUTTER = /^(\.(git|hg|svn|idea|vscode|venv|tox|terraform|DS_Store)|node_modules|__pycache__|__MACOSX)$/

interface Found {
  path: string
  file: File
}

const ADVICE = 'Choose the folder that holds just the templates.'

function checkCount(entries: number) {
  if (entries > AT_ONCE.entries)
    throw new Error(`That is more than ${AT_ONCE.entries.toLocaleString('en')} files and folders. ${ADVICE}`)
}

/** A file that cannot be read matters only once something refers to it. */
export async function readFile({ path, file }: Found): Promise<DraftFile> {
  if (file.size > LIMITS.fileBytes)
    return {
      path,
      unreadable: `${file.name} is ${inKiB(file.size)}, and the limit is ${inKiB(LIMITS.fileBytes)}.`,
    }
  return readText(file).then(
    (text) => ({ path, text }),
    (error: Error) => ({ path, unreadable: error.message }),
  )
}

async function readAll(found: Found[]): Promise<Arrival> {
  if (found.length === 0) throw new Error('There are no files in that.')
  const bytes = found.reduce((sum, { file: { size } }) => sum + (size > LIMITS.fileBytes ? 0 : size), 0)
  if (bytes > AT_ONCE.bytes)
    throw new Error(`That is ${inKiB(bytes)} to read, and the limit is ${inKiB(AT_ONCE.bytes)}. ${ADVICE}`)
  const [top = ''] = found[0]?.path.split('/') ?? []
  const folder = found.every(({ path }) => path.startsWith(`${top}/`)) ? top : undefined
  const inside = found.map(({ path, file }) => ({ file, path: folder ? path.slice(top.length + 1) : path }))
  return { folder, files: await Promise.all(inside.map(readFile)) }
}

export async function fromChooser(files: File[]): Promise<Arrival> {
  const found = files
    .map((file) => ({ file, path: file.webkitRelativePath || file.name }))
    .filter(({ path }) => !path.split('/').some((part) => CLUTTER.test(part)))
  checkCount(found.length)
  return readAll(found)
}

async function* childrenOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader()
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )
    if (batch.length === 0) return
    yield* batch
  }
}

async function fromEntries(tops: FileSystemEntry[]): Promise<Arrival> {
  const entries = tops.filter(({ name }) => !CLUTTER.test(name))
  checkCount(entries.length)
  // The list grows while it is walked.
  for (const entry of entries) {
    if (!entry.isDirectory) continue
    for await (const child of childrenOf(entry as FileSystemDirectoryEntry))
      if (!CLUTTER.test(child.name)) checkCount(entries.push(child))
  }
  const files = (entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[]).map(async (entry) => ({
    path: entry.fullPath.slice(1),
    file: await new Promise<File>((resolve, reject) => entry.file(resolve, reject)),
  }))
  return readAll(await Promise.all(files))
}

/** Call it within the event, after which the browser takes the items back. */
export function fromDrop({ items, files }: DataTransfer): Promise<Arrival> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  return entries.length > 0 ? fromEntries(entries) : fromChooser([...files])
}
