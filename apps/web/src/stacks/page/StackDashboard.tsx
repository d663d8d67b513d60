export { Facts as StackDashboard } from '../../pages/detail/Facts.tsx'
