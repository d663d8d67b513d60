/** A resource in a stack, after the nested stacks that lead to it. */
export function ResourcePath({ path }: { path: string[] }) {
  return (
    <span className="min-w-0 wrap-anywhere">
      <span className="text-muted">{path.slice(0, -1).map((name) => `${name} / `)}</span>
      <span className="font-medium">{path.at(-1)}</span>
    </span>
  )
}
