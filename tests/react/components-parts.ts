import * as tierline from '@tierline/react';
import { createElement, StrictMode } from 'react';

/** A component's name, and its props. */
export type Part = [name: string, props?: object];

const elementsOf = (parts: Part[]) =>
  parts.map(([name, props], key) => createElement(Reflect.get(tierline, name), { key, ...props }));

/** Without its props, there is no provider. */
export function treeOf(parts: Part[], provider?: any) {
  const children = elementsOf(parts);
  return createElement(
    StrictMode,
    null,
    provider ? createElement(tierline.TierlineProvider, provider, children) : children,
  );
}
