import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

import { z } from 'zod'

import type { Tables } from '../cloud.ts'
import type { Row, Table } from './table.ts'

/** Saved rows lie over a later release's seed too, so a field that is added to a row must be optional. */
const FORMAT = '2'
/** Up to this size the file is written before each reply; beyond it, writes are gathered. */
const PROMPT_WRITE_BYTES = 256 * 1024
const GATHER_MS = 500

type Seed = (now: number, instances?: number) => Tables

const savedState = z.object({
  version: z.string(),
  instances: z.number().optional(),
  seededAt: z.number(),
  changes: z.record(z.string(), z.array(z.tuple([z.string(), z.looseObject({ id: z.string() }).nullable()]))),
})

const entries = (tables: Tables): [string, Table<Row>][] => Object.entries(tables)

function read(path: string) {
  try {
    return savedState.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    return undefined
  }
}

export interface State {
  tables: Tables
  /** Writes any changes now, or soon if there are many. */
  save: () => void
  flush: () => void
}

export function openState(path: string | undefined, instances: number | undefined, seed: Seed): State {
  if (path === undefined) return { tables: seed(Date.now(), instances), save() {}, flush() {} }

  const found = read(path)
  // Some files have a hash of their seed after the number.
  const saved = found?.version.split('-')[0] === FORMAT && found.instances === instances ? found : undefined
  const seededAt = saved?.seededAt ?? Date.now()
  const tables = seed(seededAt, instances)
  for (const [name, table] of entries(tables)) table.track(saved?.changes[name])

  const revision = () => entries(tables).reduce((sum, [, table]) => sum + table.revision, 0)
  let written = { revision: -1, bytes: 0 }
  let timer: NodeJS.Timeout | undefined

  const write = () => {
    const changes = Object.fromEntries(entries(tables).map(([name, table]) => [name, table.changes()]))
    const text = JSON.stringify({ version: FORMAT, instances, seededAt, changes })
    const draft = `${path}.${process.pid}.tmp`
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(draft, text, { mode: 0o600 })
    renameSync(draft, path)
    written = { revision: revision(), bytes: text.length }
  }
  const flush = () => {
    clearTimeout(timer)
    timer = undefined
    try {
      if (revision() !== written.revision) write()
    } catch (error) {
      // The state is disposable, so a full disk is no reason to stop answering.
      process.emitWarning(`The demo cloud could not save ${path}: ${String(error)}`)
    }
  }
  const save = () => {
    if (written.bytes <= PROMPT_WRITE_BYTES) flush()
    else timer ??= setTimeout(flush, GATHER_MS).unref()
  }

  write()
  return { tables, save, flush }
}
