import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

/** The page's own colours, which follow light and dark by themselves. */
const color = (name: string) => `var(--color-${name})`

const frame = EditorView.theme({
  '&': { maxHeight: 'min(28rem, 65vh)', color: color('ink') },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '1.25rem', overflow: 'auto' },
  '.cm-content': { padding: '0.5rem 0', caretColor: color('ink'), outline: 'none' },
  '&.cm-editable': { maxHeight: 'min(28rem, 45vh)' },
  '&.cm-editable .cm-content, &.cm-editable .cm-gutter': { minHeight: '11rem' },
  '.cm-line': { padding: '0 0.75rem' },
  '.cm-cursor': { borderLeftColor: color('ink') },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
    background: `color-mix(in srgb, ${color('accent')} 25%, transparent)`,
  },
  '.cm-gutters': { background: color('sunken'), color: color('muted'), borderColor: color('line') },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.25rem', padding: '0 0.5rem' },
  '.cm-placeholder': { color: color('muted') },
  '.cm-lintRange-error': {
    background: color('bad-tint'),
    textDecoration: `underline wavy ${color('bad')}`,
    textUnderlineOffset: '3px',
  },
  '.cm-lintPoint:after': { borderBottomColor: color('bad') },
  '.cm-tooltip': { background: color('raised'), borderColor: color('edge'), maxWidth: '28rem' },
  '.cm-diagnostic-error': { borderLeftColor: color('bad'), fontFamily: 'var(--font-sans)' },
})

const syntax = HighlightStyle.define([
  { tag: tags.propertyName, color: color('accent') },
  { tag: tags.string, color: color('good') },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: color('warning') },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: color('muted') },
])

export const codeTheme = [frame, syntaxHighlighting(syntax)]
