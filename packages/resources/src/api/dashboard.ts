import type { ListQuery } from './resources.ts'

/** How many rows a tile or a finding names. */
export const TILE_ROWS = 5

/** All that the dashboard asks of a kind while nothing of it is wrong. */
export const SUMMARY_QUERIES = {
  instance: { sort: '-createdAt', limit: TILE_ROWS, facets: 'zone,flavor' },
  cluster: { sort: '-createdAt', limit: TILE_ROWS, facets: 'healthStatus' },
  stack: { limit: 1 },
} satisfies Record<string, ListQuery>
