export function chunksOf<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )
}

/** Maps a few at a time, so that a long list does not flood the cloud. */
export async function mapInBatches<T, R>(items: T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = []
  const queue = items.entries()
  let failed = false
  const work = async () => {
    for (const [index, item] of queue) {
      if (failed) return
      results[index] = await map(item).catch((error: unknown) => {
        failed = true
        throw error
      })
    }
  }
  await Promise.all(items.slice(0, 8).map(work))
  return results
}
