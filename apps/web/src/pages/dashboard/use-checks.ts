import {
  describeStatus,
  filterOf,
  formatAmount,
  isObject,
  kinds,
  type ResourceList,
  type Row,
  TILE_ROWS,
} from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery, driftQuery, listQuery } from '../../api/queries.ts'
import { useScope, whyMissing } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { fieldAt } from '../../plan/field-at.ts'
import { type DriftItem, gravestFirst, tally } from '../../state/drift.ts'
import { shareOf } from '../../ui/Meter.tsx'
import { count, nameOf, SERVICE_NAMES } from '../../util/words.ts'
import { NEARLY_FULL } from '../../values/Usage.tsx'
import { type Check, checking, clear, unanswered, unchecked } from './check.ts'
import { kindBehind, QUOTA_GROUPS } from './quota-groups.ts'
import { type Summarized, useSummary } from './use-summary.ts'

interface Question {
  key: string
  of: Summarized
  field: 'status' | 'healthStatus'
  /** Follows the kind's name: “2 stacks failed”. */
  word: string
}

const failures = (of: Summarized, word = 'failed'): Question => ({
  key: kinds[of].plural,
  of,
  field: 'status',
  word,
})

function badValues(list: ResourceList | undefined, field: Question['field']) {
  const statuses = Object.entries(list?.statuses ?? {}).map(([value, amount]) => ({ value, count: amount }))
  const all = field === 'status' ? statuses : (list?.facets?.[field] ?? [])
  return all.filter(({ value }) => describeStatus(value).tone === 'bad')
}

/** Magnum lists every probe, such as `node-0.Ready`, with `True` or `ok` for those that pass. */
function failedProbes({ healthStatusReason: probes }: Row): string {
  return Object.entries(isObject(probes) ? probes : {})
    .flatMap(([name, result]) => (/^(true|ok)$/i.test(String(result)) ? [] : `${name}: ${String(result)}`))
    .join(', ')
}

/** Names are asked for only when the summary counts some, and so only of a service that answers. */
function useListCheck({ key, of, field, word }: Question): Check | undefined {
  const { scope, info } = useScope()
  const kind = kinds[of]
  const { data: list, error } = useSummary(of)
  const bad = badValues(list, field)
  const total = bad.reduce((sum, each) => sum + each.count, 0)
  const values = bad.map(({ value }) => value).sort()
  const q = values.length > 1 ? `${field}:${values.join(',')}` : values[0] && filterOf(field, values[0])
  const named = useQuery({ ...listQuery(scope, kind.name, { q, limit: TILE_ROWS }), enabled: total > 0 })
  if (whyMissing(info, kind)) return undefined

  const base = { key, link: links.list(scope, kind.name, { q }) }
  if (error || !list) return unanswered(base, error, `Waiting for ${SERVICE_NAMES[kind.service]}.`)
  const doubt = list.stale?.detail
  if (total > 0) {
    const culprits = named.data?.items.map((row) => ({
      key: row.id,
      name: nameOf(kind.name, row),
      reason:
        (field === 'status' ? row.statusReason : failedProbes(row)) || `The cloud reports it as ${word}.`,
      link: links.detail(scope, kind.name, row.id),
      of: { kind: kind.name, id: row.id },
    }))
    const headline = `${list.complete ? '' : 'At least '}${count(total, kind.label, kind.plural)} ${word}`
    const note = doubt && `This may be out of date. ${doubt}`
    return { ...base, state: 'found', tone: 'bad', headline, total, culprits, note }
  }
  if (doubt) return unchecked(base, doubt)
  const seen = count(list.total, kind.label, kind.plural)
  if (!list.complete) return checking(base, `${seen} so far.`)
  return clear(base, `No ${kind.plural} ${word}`, list.total > 0 ? `${seen} checked.` : 'There are none.')
}

function summaryOf({ kind, state, fields, reason }: DriftItem): string {
  if (state === 'changed') return `Changed: ${fields.map(({ path }) => fieldAt(kind, path).label).join(', ')}`
  return state === 'missing' ? 'Deleted outside Sextant' : (reason ?? 'Could not be read')
}

function useDriftCheck(): Check {
  const { scope } = useScope()
  const { data, error } = useQuery(driftQuery(scope))
  const base = { key: 'drift', link: links.drift(scope) }
  if (error || !data) return unanswered(base, error, 'Comparing what is tracked with the cloud.')
  if (data.checked === 0)
    return { ...clear(base, 'No drift to check', 'Nothing is tracked yet.'), tone: 'idle' }
  const items = gravestFirst(data.items)
  const [worst] = items
  if (!worst) return clear(base, 'No drift', `${count(data.checked, 'tracked resource')} checked.`)
  if (worst.state === 'unknown') {
    const unread = `${items.length.toLocaleString('en')} of ${count(data.checked, 'tracked resource')}`
    return {
      ...unchecked(base, `${unread} could not be compared. ${summaryOf(worst)}`),
      headline: 'Drift partly checked',
    }
  }
  const culprits = items.slice(0, TILE_ROWS).map((item) => ({
    key: `${item.kind}:${item.id}`,
    name: nameOf(item.kind, item),
    reason: summaryOf(item),
    link: links.detail(scope, item.kind, item.id),
    of: item,
  }))
  const headline = `Drift: ${tally(items)}`
  return { ...base, state: 'found', tone: 'warning', headline, total: items.length, culprits }
}

function usePausedCheck(): Check {
  const { scope } = useScope()
  const { data, error } = useQuery(apiQuery('listOperations', scope, { status: 'paused', limit: TILE_ROWS }))
  const base = { key: 'operations', link: links.activity(scope, { status: 'paused' }) }
  if (error || !data) return unanswered(base, error)
  if (data.items.length === 0) return clear(base, 'No operations paused', 'None is waiting for an answer.')
  const culprits = data.items.map(({ id, title, pause }) => ({
    key: id,
    name: title,
    reason: pause?.message ?? '',
    link: links.panel({ operation: id }),
  }))
  const headline = `${data.nextCursor ? 'Over ' : ''}${count(culprits.length, 'operation')} paused`
  return { ...base, state: 'found', tone: 'warning', headline, total: culprits.length, culprits }
}

function useQuotaCheck(): Check {
  const { scope, info } = useScope()
  const { data, error } = useQuery(apiQuery('getQuota', scope))
  const base = { key: 'quotas', link: { ...links.dashboard(scope), hash: 'quota' } }
  if (error || !data) return unanswered(base, error, 'Waiting for the cloud’s limits.')
  // The reply leaves out the quotas of a service that failed.
  const silent = QUOTA_GROUPS.filter(
    ({ service, quotas }) =>
      info.services.includes(service) && !data.items.some(({ name }) => name in quotas),
  ).map(({ service }) => SERVICE_NAMES[service])
  const note = silent.length > 0 ? `No quotas came from ${[...new Set(silent)].join(' or ')}.` : undefined
  const tight = data.items
    .map((item) => ({ ...item, share: shareOf(item.used, item.limit) }))
    .filter(({ share }) => share >= NEARLY_FULL)
    .sort((a, b) => b.share - a.share)
  if (tight.length === 0) {
    if (note) return { ...unchecked(base, note), headline: 'Quotas partly checked' }
    return clear(base, 'No quota near its limit', `${count(data.items.length, 'quota')} checked.`)
  }
  const culprits = tight.map(({ name, label, used, limit, unit }) => ({
    key: name,
    name: label,
    reason: `${formatAmount(used, unit)} of ${formatAmount(limit ?? 0, unit)} in use`,
    link: links.list(scope, kindBehind(name)),
  }))
  const headline = `${count(tight.length, 'quota')} ${tight.every(({ share }) => share >= 1) ? 'full' : 'near the limit'}`
  return { ...base, state: 'found', tone: 'warning', headline, total: tight.length, culprits, note }
}

/** Those that this cloud has the services for, always in the same order. */
export function useChecks(): Check[] {
  return [
    useListCheck(failures('instance', 'in error')),
    useListCheck(failures('cluster')),
    useListCheck({ key: 'cluster health', of: 'cluster', field: 'healthStatus', word: 'unhealthy' }),
    useListCheck(failures('stack')),
    useDriftCheck(),
    usePausedCheck(),
    useQuotaCheck(),
  ].filter((check) => check !== undefined)
}
