import { Tooltip } from '@base-ui/react/tooltip'

/** For the eye alone: its anchor carries the same words as a description. */
export function Hint({ anchor, text, onClose }: { anchor: Element; text: string; onClose: () => void }) {
  return (
    <Tooltip.Root open onOpenChange={onClose}>
      <Tooltip.Portal>
        {/* Padding in place of an offset, so that the pointer can cross over to it. */}
        <Tooltip.Positioner anchor={anchor} className="z-30 py-1.5">
          <Tooltip.Popup role="tooltip" aria-hidden className="popup max-w-64 px-2.5 py-1.5 text-xs">
            {text}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}
