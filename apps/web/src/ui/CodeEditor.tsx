import { yaml } from '@codemirror/lang-yaml'
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from '@codemirror/lint'
import { Annotation, EditorState, type Extension, type Text } from '@codemirror/state'
import { EditorView, lineNumbers, placeholder as placeholderText } from '@codemirror/view'
import { minimalSetup } from 'codemirror'
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'

import { cx } from '../util/cx.ts'
import { codeTheme } from './code-theme.ts'

interface Props {
  label: string
  value: string
  /** Without it, the text is read-only. */
  onChange?: (value: string) => void
  /** Lines count from 1. A flaw without one is not marked. */
  flaws?: { line?: number; message: string }[]
  /** Each new object takes the cursor to its line. */
  jump?: { line: number }
  /** For a text that is not YAML or JSON. */
  plain?: boolean
  /** In place of YAML. Keep it the same object from one render to the next. */
  language?: Extension
  /** Takes its height from this class, in place of the text's. */
  className?: string
  /** For a text that follows something else: it opens where this matches, and each change is brought into view. */
  followFrom?: RegExp
  placeholder?: string
}

const fromProps = Annotation.define<true>()

const fill = EditorView.theme({
  '&.cm-editor.cm-editor': { height: '100%', maxHeight: 'none' },
  '&.cm-editor.cm-editor .cm-content, &.cm-editor.cm-editor .cm-gutter': { minHeight: '100%' },
})

const lineOf = (text: Text, line: number) => text.line(Math.min(Math.max(line, 1), text.lines))

type Mark = Diagnostic & { line?: number }

function marksOf(text: Text, flaws: Props['flaws'] = []): Mark[] {
  return flaws.flatMap(({ line, message }) => {
    if (line === undefined) return []
    const { from, to, text: written } = lineOf(text, line)
    return { from: from + Math.max(written.search(/\S/), 0), to, severity: 'error', message, line }
  })
}

/** Replacing only the part that differs keeps the reader's place. */
function differenceOf(before: string, after: string) {
  const shortest = Math.min(before.length, after.length)
  let [from, kept] = [0, 0]
  while (from < shortest && before[from] === after[from]) from++
  while (from + kept < shortest && before.at(-1 - kept) === after.at(-1 - kept)) kept++
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) }
}

/** To type over coloured text, Chromium would write inline styles, which the page's policy forbids. */
const typeOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
    return true
  },
})

/** Heavy, so load it lazily. Tab is left to the browser, so that the keyboard can always leave. */
export function CodeEditor(props: Props) {
  const {
    label,
    value,
    onChange,
    flaws,
    jump,
    plain,
    language,
    className,
    followFrom,
    placeholder = '',
  } = props
  const parent = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(undefined)
  const editable = onChange !== undefined
  const report = useEffectEvent((text: string) => onChange?.(text))
  const present = useEffectEvent(() => value)

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: present(),
      scrollTo:
        followFrom && EditorView.scrollIntoView(Math.max(present().search(followFrom), 0), { y: 'start' }),
      extensions: [
        minimalSetup,
        lineNumbers(),
        codeTheme,
        editable ? typeOver : [],
        plain ? [] : (language ?? yaml()),
        className ? fill : [],
        placeholder ? placeholderText(placeholder) : [],
        EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.editorAttributes.of({ class: editable ? 'cm-editable' : '' }),
        EditorView.editable.of(editable),
        EditorState.readOnly.of(!editable),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromProps)))
            report(state.doc.toString())
        }),
      ],
    })
    editor.current = view
    return () => view.destroy()
  }, [label, editable, plain, language, className, followFrom, placeholder])

  // Before the next key can arrive, or it would be undone as a difference from `value`.
  useLayoutEffect(() => {
    const view = editor.current
    if (!view || view.state.doc.toString() === value) return
    const changes = differenceOf(view.state.doc.toString(), value)
    const lineStart = value.slice(0, changes.from + changes.insert.length).lastIndexOf('\n') + 1
    const effects = followFrom && EditorView.scrollIntoView(lineStart, { yMargin: 40 })
    view.dispatch({ changes, effects, annotations: fromProps.of(true) })
  }, [value, followFrom])

  useEffect(() => {
    const view = editor.current
    view?.dispatch(setDiagnostics(view.state, marksOf(view.state.doc, flaws)))
  }, [flaws, label])

  useEffect(() => {
    const view = editor.current
    if (!view || !jump) return
    let anchor = lineOf(view.state.doc, jump.line).to
    // Edits since the flaw was found have moved its mark along with its text.
    forEachDiagnostic(view.state, (mark: Mark, _from, to) => {
      if (mark.line === jump.line) anchor = to
    })
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) })
    view.focus()
  }, [jump])

  return (
    <div
      ref={parent}
      className={cx(
        'code isolate min-w-0 overflow-hidden rounded-md border border-edge bg-page outline-accent focus-within:outline-2',
        className,
      )}
    />
  )
}
