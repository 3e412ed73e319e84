import { BASE_FORMS, STOPWORDS } from './english.ts';
import { stem } from './stem.ts';

const MAX_TERM_LENGTH = 40;
const SHORT_HASH_LENGTH = 7;

const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
const UNSPACED = new RegExp(`([ー${UNSPACED_SCRIPTS.map((name) => `\\p{sc=${name}}`).join('')}]+)`, 'u');
/** Accents, Hebrew and Arabic vowel points, and selectors. Other scripts' marks are part of the spelling. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0640|\u0670|[\ufe00-\ufe0f]/g;
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const NAME_PARTS = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+/gu;
const CYRILLIC_ENDING = /(?<=[а-я]{3})(?:[аяыи]ми|[ое]го|[ое]му|[аяыи]х|[аяоеыи]м|[ое]в|[аеиоуыьюя]{1,2})$/;

const withoutAccents = (text: string): string =>
  /^[ -~]*$/.test(text) ? text : text.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC');

/** The spelling in which `getUser`, `get_user` and `GET_USER` are one. */
export function fold(name: string): string {
  const plain = withoutAccents(name)
    .toLowerCase()
    .replace(/[_ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? '');
  return plain.length > MAX_TERM_LENGTH ? [...plain].slice(0, MAX_TERM_LENGTH).join('') : plain;
}

function root(word: string): string[] {
  const plain = fold(word);
  if (plain === '' || STOPWORDS.has(plain)) return [];
  if (/^[a-z]+$/.test(plain)) return [stem(BASE_FORMS.get(plain) ?? plain)];
  return [plain.replace(CYRILLIC_ENDING, '').replace(/^[وب]?ال(?=...)/, '')];
}

/** Pairs of characters, and the single characters that can be words. */
function bigrams(run: string): string[] {
  const characters = [...run];
  return characters.flatMap((character, at) => {
    const next = characters[at + 1];
    const standsAlone =
      characters.length === 1 ||
      /\p{sc=Han}/u.test(character) ||
      (at === 0 && /\p{sc=Hangul}/u.test(character));
    return [...(standsAlone ? [character] : []), ...(next ? [character + next] : [])];
  });
}

const isHash = (word: string): boolean => /^(?=.*\d)(?=.*[a-f])[\da-f]{7,}$/i.test(word);

/** Whether it reads as a key or as encoded data, whose parts mean nothing. */
export function isOpaque(word: string): boolean {
  if (word.length < 16 || !/^\w+$/.test(word)) return false;
  if (word.length > 128) return true;
  return !isHash(word) && (word.match(NAME_PARTS)?.length ?? 0) * 2.5 > word.length;
}

function nameTerms(name: string): string[] {
  if (isOpaque(name)) return [fold(name)];
  if (isHash(name))
    return name.length === 40 ? [fold(name), fold(name.slice(0, SHORT_HASH_LENGTH))] : [fold(name)];
  const parts = name.match(NAME_PARTS) ?? [];
  if (parts.length < 2) return root(name);
  return [...root(name), ...parts.filter((part) => part.length > 1).flatMap(root)];
}

/** An amount is also known without its cents. A version such as `2.0` or `3.10` stays as it is. */
function numberTerms(number: string): string[] {
  if (/^\d+\.00$|^\d{3,}\.0+$/.test(number)) return [number.replace(/\..*/, '')];
  return /^\d{3,}\.\d\d$/.test(number) ? [number, number.slice(0, -3)] : [number];
}

/** The terms of one word, number or emoji. A compound name gives its whole first, then its parts. */
export function wordTerms(word: string): string[] {
  if (/^[a-zA-Z][a-z]{0,40}(\+\+|#)?$/.test(word)) return root(word);
  if (/^\d{1,15}$/.test(word)) return [word];
  if (/^v?\d+[.,]\d/.test(word)) return numberTerms(word.replace(/[v,]/g, ''));
  if (/n['’]t$/i.test(word)) return [];
  return withoutAccents(word.replace(/['’].*/, ''))
    .split(UNSPACED)
    .flatMap((run, at) => (at % 2 === 1 ? bigrams(run) : run.split(' ').flatMap(nameTerms)));
}
