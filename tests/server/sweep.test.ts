import { describe } from 'vitest';
import { sweep } from './sweep.ts';

describe('on SQLite', () => sweep(async () => ({})));
