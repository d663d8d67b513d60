export { ActionsMenu } from '../actions/ActionsMenu.tsx'
export { TrayPopup } from '../operations/TrayPopup.tsx'
export { SidePanel } from '../panel/SidePanel.tsx'
export { NavigationDrawer } from './NavigationDrawer.tsx'
