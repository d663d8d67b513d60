export function remember<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  const value = cache.get(key) ?? make()
  cache.set(key, value)
  return value
}
