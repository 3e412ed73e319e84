import { expect, it } from 'vitest';
import { manifests } from '../../scripts/manifests.ts';

it.each(manifests())('$path is as `npm run manifests` writes it', ({ actual, expected }) => {
  expect(actual).toEqual(expected);
});
