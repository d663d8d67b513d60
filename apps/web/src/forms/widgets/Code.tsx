import { useFormContext } from 'react-hook-form'

import { placeholderOf, type WidgetProps } from '../form-facts.ts'
import { FileButton } from './FileButton.tsx'

export function Code({ field, name, value, onChange, control }: WidgetProps) {
  const { trigger } = useFormContext()
  return (
    <div className="flex flex-wrap gap-2">
      <textarea
        {...control}
        rows={7}
        spellCheck={false}
        autoCapitalize="off"
        placeholder={placeholderOf(field)}
        className="control code block py-2"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <FileButton
        label={`Read ${field.label.toLowerCase()} from a file`}
        onText={(text) => {
          onChange(text)
          void trigger(name)
        }}
      />
    </div>
  )
}
