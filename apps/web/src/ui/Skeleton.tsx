const WIDTHS = ['w-2/5', 'w-3/5', 'w-1/3', 'w-1/2']

export function Skeleton({ rows = 3 }: { rows?: number }) {
  return (
    <div aria-busy className="animate-pulse space-y-5 p-4">
      <span className="sr-only">Loading</span>
      {Array.from({ length: rows }, (_, index) => (
        <div key={index} className="flex justify-between">
          <div className={`h-3.5 rounded bg-hover ${WIDTHS[index % WIDTHS.length]}`} />
          <div className="h-3.5 w-1/6 rounded bg-hover" />
        </div>
      ))}
    </div>
  )
}

export function WordSkeleton() {
  return (
    <span aria-busy className="inline-block h-3 w-20 animate-pulse rounded bg-hover align-middle">
      <span className="sr-only">Loading</span>
    </span>
  )
}
