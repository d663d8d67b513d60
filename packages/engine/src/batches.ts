export function chunksOf<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )
}

/** Maps a few at a time, so that a long list does not flood the cloud. */
export async function mapInBatches<T, R>(items: T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = []
  for (const batch of chunksOf(items, 8)) results.push(...(await Promise.all(batch.map(map))))
  return results
}
