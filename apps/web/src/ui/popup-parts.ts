export { Hint } from './Hint.tsx'
export * from './MenuPopup.tsx'
export { Modal } from './Modal.tsx'
export * from './ToastList.tsx'
