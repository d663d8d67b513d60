/** Every address in the page. */
import { linkOptions } from '@tanstack/react-router'

import type { Scope } from './api/queries.ts'

export const SCOPE_PATH = '/clouds/$cloud/projects/$projectId/regions/$region'

export interface SignInSearch {
  cloud?: string
  /** The address to return to. */
  next?: string
}

export interface ListSearch {
  q?: string
  sort?: string
  /** Field names, joined by commas, in place of the kind's usual columns. */
  columns?: string
  cursor?: string
}

export interface DetailSearch {
  tab?: string
}

export const ACTIVITY_KEYS = ['q', 'kind', 'resourceId', 'status', 'author', 'since', 'until'] as const
export type ActivitySearch = Partial<Record<(typeof ACTIVITY_KEYS)[number], string>>

/** Where a panel takes a kind: every resource of the project, or for `import` no kind in particular. */
export const ALL = 'all'

/** The side panel lives in the query string, so that it opens over any page and has an address. */
export interface PanelSearch {
  create?: string
  edit?: string
  delete?: string
  /** A cluster's id. With `id`, only that node group of it. */
  scale?: string
  /** A cluster's id. */
  upgrade?: string
  /** A stack's id, to plan the same update again. */
  reapply?: string
  /** `networking`: a network, its subnet and a router in one plan. */
  setup?: string
  /** These five take a kind with `id` or `ids`, and all but `forget` also take `ALL`. */
  adopt?: string
  forget?: string
  restore?: string
  accept?: string
  export?: string
  /** The kind that a pasted import id is taken for at first. */
  import?: string
  /** The id of the operation whose version to go back to. */
  revert?: string
  /** The one field to restore or accept, or the key of the one change to go back to. */
  only?: string
  id?: string
  /** Several ids, joined by commas. `links.selection` writes it. */
  ids?: string
  /** The id of the resource that a new one is copied from. */
  like?: string
  /** Inputs that a new form starts with, as a query string. `links.createWith` writes it. */
  with?: string
  /** The failed operation whose typed values the form starts from. */
  retry?: string
  operation?: string
}

const NO_PANEL = {
  create: undefined,
  edit: undefined,
  delete: undefined,
  scale: undefined,
  upgrade: undefined,
  reapply: undefined,
  setup: undefined,
  adopt: undefined,
  forget: undefined,
  restore: undefined,
  accept: undefined,
  export: undefined,
  import: undefined,
  revert: undefined,
  only: undefined,
  id: undefined,
  ids: undefined,
  like: undefined,
  with: undefined,
  retry: undefined,
  operation: undefined,
} satisfies Record<keyof PanelSearch, undefined>

export const PANEL_KEYS = Object.keys(NO_PANEL) as (keyof PanelSearch)[]

/** The present page with this panel over it, or with none. */
function panel(search: PanelSearch = {}) {
  return linkOptions({
    to: '.',
    search: (present: PanelSearch) => ({ ...present, ...NO_PANEL, ...search }),
    resetScroll: false,
  })
}

export const links = {
  home: () => linkOptions({ to: '/' }),
  signIn: (search: SignInSearch = {}) => linkOptions({ to: '/sign-in', search }),
  cloud: (cloud: string) => linkOptions({ to: '/clouds/$cloud', params: { cloud } }),
  dashboard: (scope: Scope) => linkOptions({ to: SCOPE_PATH, params: scope }),
  map: (scope: Scope, search: Pick<ListSearch, 'q'> = {}) =>
    linkOptions({ to: `${SCOPE_PATH}/map`, params: scope, search }),
  drift: (scope: Scope) => linkOptions({ to: `${SCOPE_PATH}/drift`, params: scope }),
  activity: (scope: Scope, search: ActivitySearch = {}) =>
    linkOptions({ to: `${SCOPE_PATH}/activity`, params: scope, search }),
  programs: (scope: Scope) => linkOptions({ to: `${SCOPE_PATH}/programs`, params: scope }),
  list: (scope: Scope, kind: string, search: ListSearch & PanelSearch = {}) =>
    linkOptions({ to: `${SCOPE_PATH}/$kind`, params: { ...scope, kind }, search }),
  detail: (scope: Scope, kind: string, id: string) =>
    linkOptions({ to: `${SCOPE_PATH}/$kind/$id`, params: { ...scope, kind, id } }),
  tab: (tab?: string) => linkOptions({ to: '.', search: { tab }, resetScroll: false }),
  panel,
  createWith: (kind: string, inputs: Record<string, string>) =>
    panel({ create: kind, with: new URLSearchParams(inputs).toString() }),
  selection: (verb: 'delete' | 'adopt' | 'forget' | 'export', kind: string, ids: string[]) =>
    panel({ [verb]: kind, ids: ids.join(',') }),
}
