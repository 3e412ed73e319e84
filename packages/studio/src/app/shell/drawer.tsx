import { Menu } from 'lucide-react';
import { createContext, type ReactElement, useContext } from 'react';
import { IconButton } from '../ui/button.tsx';

/** Opens the sidebar. Undefined on a screen that is wide enough to show it always. */
export const OpenSidebar = createContext<(() => void) | undefined>(undefined);

export function MenuButton(): ReactElement | undefined {
  const open = useContext(OpenSidebar);
  return open && <IconButton icon={Menu} label="Open navigation" onClick={open} />;
}
