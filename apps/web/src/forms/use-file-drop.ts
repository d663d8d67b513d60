import { useEffect, useEffectEvent, useState } from 'react'

/**
 * Says whether files hover. The whole window takes the drop: after a near miss the browser would leave the
 * page, to show the file.
 */
export function useFileDrop(onDrop: (data: DataTransfer) => void): boolean {
  const [hovering, setHovering] = useState(false)
  const drop = useEffectEvent(onDrop)
  useEffect(() => {
    const listening = new AbortController()
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      event.stopPropagation()
      setHovering(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null))
      if (event.type === 'drop') drop(event.dataTransfer)
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, onDrag, { capture: true, signal: listening.signal })
    return () => listening.abort()
  }, [])
  return hovering
}
