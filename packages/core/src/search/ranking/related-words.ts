// A small English thesaurus of everyday life, since a question seldom uses the words of its answer.

import { once } from '../../once.ts';
import { wordList } from '../analysis/english.ts';
import { termsOf } from '../analysis/terms.ts';

/** Each word stands for the others. */
const SYNONYMS = `buy purchase; movie film; photo picture pic photograph; child kid; mother mom mum; father dad;
  grandmother grandma granny; grandfather grandpa; job career profession occupation; trip travel vacation holiday visit;
  start begin; finish complete; house home apartment flat; car vehicle; bike bicycle cycling; gift present;
  doctor physician dr; ill sick; injure injury hurt; exercise workout; friend buddy pal; colleague coworker;
  college university; cost price pay spend; recommend suggest advice tip; choose pick decide; favorite fave fav;
  dog puppy pup; cat kitten; shop store; marry wedding; die death; big large; fast quick; error bug failure;
  delete remove; folder directory; config configuration settings; database db; repository repo; fix repair;
  luggage suitcase baggage; tv television; phone mobile; competition contest tournament; award prize; name call`;

/** A word before the colon stands for those after it, but not the other way. */
const KINDS = `family relative: mother mom father dad parent sister brother son daughter kid wife husband aunt uncle cousin grandma grandpa;
  child kid: son daughter baby toddler; parent: mother mom father dad; sibling: sister brother;
  partner spouse relationship: wife husband girlfriend boyfriend married single;
  pet animal: dog puppy cat kitten bird fish rabbit hamster horse snake turtle;
  sport exercise: football soccer basketball baseball tennis golf hockey running swimming cycling yoga gym boxing skiing surfing climbing;
  hobby activity pastime: reading writing painting drawing cooking baking gardening hiking camping fishing swimming running dancing gaming photography;
  instrument: guitar piano violin drums flute saxophone cello ukulele; music: song band album concert jazz rock;
  food meal dish: breakfast lunch dinner recipe cook eat salad soup pasta pizza chicken; dessert: cake pie cookie pudding chocolate;
  drink beverage: coffee tea juice beer wine cocktail; clothes clothing: shirt dress jacket jeans shoes coat sweater;
  device gadget: phone laptop tablet computer camera headphones; vehicle transport: car truck bike bus train flight;
  education degree: school college university graduate study; health illness: doctor hospital pain sick surgery medication;
  event: party wedding concert festival conference workshop; book: novel read author; art: painting drawing sculpture;
  city country place location: trip visit travel moved`;

const roots = (words: string): string[] => wordList(words).flatMap(termsOf);

function relate(): Map<string, string[]> {
  const related = new Map<string, string[]>();
  for (const entry of `${SYNONYMS};${KINDS}`.split(';')) {
    const [from = '', to = from] = entry.split(':');
    for (const term of roots(from)) related.set(term, [...(related.get(term) ?? []), ...roots(to)]);
  }
  return related;
}

const thesaurus = once(relate);

export const relatedTerms = (term: string): readonly string[] => thesaurus().get(term) ?? [];
